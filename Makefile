# make                 regenerate the tables, and build bin/urllex
# make test            the quick tests; .ci/run runs everything
# make api             check that the released API is still there
# make bench           compare with peers; see docs/performance.md for the variables
# make collector       build bin/urllex-collector; see docs/opentelemetry.md

.PHONY: build generate test api fuzz bench collector clean

build: generate
	go build -o bin/urllex ./cmd/urllex

generate:
	go generate ./tables

test:
	go test ./...

api:
	.ci/check-api

FUZZTIME ?= 30s
fuzz:
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzScan .
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzDiagnose .
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzCompile .
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzCompile ./fsm
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzFind ./find
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzRedact ./redact

SUITE ?= scan
# ADA is the path of a shared library that exports ada's C API.
ifdef ADA
override PEERS += ada
bench: export CGO_LDFLAGS += $(abspath $(ADA)) -Wl,-rpath,$(dir $(abspath $(ADA))) -Wl,--allow-shlib-undefined
endif

bench: build
	go build -C bench -tags '$(PEERS)' -o ../bin/bench .
	bin/bench -suite $(SUITE) -urllex bin/urllex $(FLAGS) $(FILES)

collector:
	go build -C otel -o ../bin/urllex-collector ./cmd/urllex-collector

clean:
	rm -rf bin
