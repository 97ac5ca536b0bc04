version: "2"
linters:
  default: standard
  enable:
    - bidichk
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
