version: "2"
linters:
  default: standard
  enable:
    - bidichk
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # One rule for each layer of docs/architecture.md, from the bottom up. A layer may import
    # only itself, those below it, the standard library and golang.org/x. Tests may import anything.
    depguard:
      rules:
        base:
          files:
            - "${base-path}/internal/automaton/**"
            - "${base-path}/internal/engine/kernel/**"
            - "${base-path}/internal/lazy/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/engine/kernel
            - github.com/urllex/urllex/internal/lazy
        bytes:
          files:
            - "${base-path}/internal/bytes/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/engine/kernel
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
        compiler:
          files:
            - "${base-path}/fsm/**"
            - "${base-path}/gen/*.go"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/engine/kernel
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
        tables:
          files:
            - "${base-path}/tables/**"
            - "${base-path}/internal/schemes/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/engine/kernel
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
        engine:
          files:
            - "${base-path}/internal/engine/**"
            - "!${base-path}/internal/engine/kernel/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
        secrets:
          files:
            - "${base-path}/internal/secret/*.go"
            - "${base-path}/internal/secret/markup/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
        root:
          files:
            - "${base-path}/*.go"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
        tokens:
          files:
            - "${base-path}/scheme/**"
            - "${base-path}/urlutil/**"
            - "${base-path}/route/**"
            - "${base-path}/internal/pathguess/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
            - github.com/urllex/urllex/scheme
            - github.com/urllex/urllex/urlutil
            - github.com/urllex/urllex/route
            - github.com/urllex/urllex/internal/pathguess
        hosts:
          files:
            - "${base-path}/domain/**"
            - "${base-path}/hostlist/**"
            - "${base-path}/internal/host/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
            - github.com/urllex/urllex/scheme
            - github.com/urllex/urllex/urlutil
            - github.com/urllex/urllex/route
            - github.com/urllex/urllex/internal/pathguess
            - github.com/urllex/urllex/domain
            - github.com/urllex/urllex/hostlist
            - github.com/urllex/urllex/internal/host
        parsers:
          files:
            - "${base-path}/whatwg/**"
            - "${base-path}/internal/browser/**"
            - "${base-path}/neturl/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
            - github.com/urllex/urllex/scheme
            - github.com/urllex/urllex/urlutil
            - github.com/urllex/urllex/route
            - github.com/urllex/urllex/internal/pathguess
            - github.com/urllex/urllex/domain
            - github.com/urllex/urllex/hostlist
            - github.com/urllex/urllex/internal/host
            - github.com/urllex/urllex/whatwg
            - github.com/urllex/urllex/internal/browser
            - github.com/urllex/urllex/neturl
        formats:
          files:
            - "${base-path}/accesslog/**"
            - "${base-path}/internal/format/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
            - github.com/urllex/urllex/scheme
            - github.com/urllex/urllex/urlutil
            - github.com/urllex/urllex/route
            - github.com/urllex/urllex/internal/pathguess
            - github.com/urllex/urllex/domain
            - github.com/urllex/urllex/hostlist
            - github.com/urllex/urllex/internal/host
            - github.com/urllex/urllex/whatwg
            - github.com/urllex/urllex/internal/browser
            - github.com/urllex/urllex/neturl
            - github.com/urllex/urllex/accesslog
            - github.com/urllex/urllex/internal/format
        text:
          files:
            - "${base-path}/find/**"
            - "${base-path}/redact/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
            - github.com/urllex/urllex/scheme
            - github.com/urllex/urllex/urlutil
            - github.com/urllex/urllex/route
            - github.com/urllex/urllex/internal/pathguess
            - github.com/urllex/urllex/domain
            - github.com/urllex/urllex/hostlist
            - github.com/urllex/urllex/internal/host
            - github.com/urllex/urllex/whatwg
            - github.com/urllex/urllex/internal/browser
            - github.com/urllex/urllex/neturl
            - github.com/urllex/urllex/accesslog
            - github.com/urllex/urllex/internal/format
            - github.com/urllex/urllex/find
            - github.com/urllex/urllex/redact
        records:
          files:
            - "${base-path}/internal/judge/**"
            - "${base-path}/internal/field/**"
            - "${base-path}/internal/secret/inrecord/**"
            - "${base-path}/internal/secret/masked/**"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/
            - github.com/urllex/urllex/internal/automaton
            - github.com/urllex/urllex/internal/lazy
            - github.com/urllex/urllex/internal/bytes
            - github.com/urllex/urllex/fsm
            - github.com/urllex/urllex/gen$
            - github.com/urllex/urllex/tables
            - github.com/urllex/urllex/internal/schemes
            - github.com/urllex/urllex/internal/engine
            - github.com/urllex/urllex/internal/secret$
            - github.com/urllex/urllex/internal/secret/markup
            - github.com/urllex/urllex$
            - github.com/urllex/urllex/scheme
            - github.com/urllex/urllex/urlutil
            - github.com/urllex/urllex/route
            - github.com/urllex/urllex/internal/pathguess
            - github.com/urllex/urllex/domain
            - github.com/urllex/urllex/hostlist
            - github.com/urllex/urllex/internal/host
            - github.com/urllex/urllex/whatwg
            - github.com/urllex/urllex/internal/browser
            - github.com/urllex/urllex/neturl
            - github.com/urllex/urllex/accesslog
            - github.com/urllex/urllex/internal/format
            - github.com/urllex/urllex/find
            - github.com/urllex/urllex/redact
            - github.com/urllex/urllex/internal/judge
            - github.com/urllex/urllex/internal/field
            - github.com/urllex/urllex/internal/secret/inrecord
            - github.com/urllex/urllex/internal/secret/masked
    gocyclo:
      min-complexity: 25
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/urllex/urllex
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
