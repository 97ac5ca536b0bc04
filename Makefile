# make                 regenerate the tables, and build bin/urllex
# make suffixes        fetch the latest Public Suffix List into internal/host/suffix
# make test            the quick tests; .ci/run runs everything
# make api             check that the released API is still there
# make bench           compare with peers; see docs/performance.md for the variables
# make dist            build the command for each of PLATFORMS into dist/, with checksums
# make reference       write docs/reference.md from the command's flags
# make collector       build bin/urllex-collector; see docs/opentelemetry.md
# make pins            let each module require the last commit; see CONTRIBUTING.md

.PHONY: build generate reference suffixes test api fuzz bench dist collector pins clean

build: generate
	go build -o bin/urllex ./cmd/urllex

generate:
	go generate ./tables ./internal/browser ./neturl

reference:
	go test ./cmd/urllex/internal/cli -run Reference -update

suffixes:
	go run ./gen/mksuffix

test:
	go test work

api:
	.ci/check-api

FUZZTIME ?= 30s
fuzz:
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzScan .
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzDiagnose .
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzCompile .
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzCompile ./fsm
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzRecipients ./scheme
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzFind ./find
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzRedact ./redact
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzPlainAgrees ./internal/secret
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzDirectReading ./internal/secret
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzParse ./whatwg
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzParse ./neturl
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzTable ./cmd/urllex/internal/pipeline
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzJSON ./cmd/urllex/internal/pipeline
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzJSONLine ./cmd/urllex/internal/format/jsonl
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzLog ./cmd/urllex/internal/pipeline
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzFile ./cmd/urllex/internal/parquetfile
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzDecoder ./cmd/urllex/internal/parquetfile/snappy

SUITE ?= scan
# ADA is the path of a shared library that exports ada's C API.
ifdef ADA
override PEERS += ada
bench: export CGO_LDFLAGS += $(abspath $(ADA)) -Wl,-rpath,$(dir $(abspath $(ADA))) -Wl,--allow-shlib-undefined
endif

bench: build
	go build -C bench -tags '$(PEERS)' -o ../bin/bench .
	bin/bench -suite $(SUITE) -urllex bin/urllex $(FLAGS) $(FILES)

PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

# Releases are built with the newest Go, whose tables for international hosts are the newest.
RELEASE_GO = go1.27.3

dist: $(addprefix dist-,$(PLATFORMS))
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) urllex-* > SHA256SUMS

# Without cgo, a binary needs no library on the machine that runs it. The
# commit is its version, by which `urllex bench compare` tells builds apart.
dist-%:
	GOTOOLCHAIN=$(RELEASE_GO) CGO_ENABLED=0 GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) \
		go build -buildvcs=auto -trimpath -ldflags=-s -o dist/urllex-$*$(if $(findstring windows,$*),.exe) ./cmd/urllex

collector:
	go build -C otel -o ../bin/urllex-collector ./cmd/urllex-collector

pins:
	.ci/move-pins

clean:
	rm -rf bin dist built-collector
