# Runs the quick tests on real machines of each kind. .ci/run, the gate, only emulates most of them.
name: native

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:
    inputs:
      bench:
        description: Also measure each machine, and compare them
        type: boolean
        default: true

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
        go: ['1.26', '1.27']
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: ${{ matrix.go }}
      - run: go test work
      - name: Measure
        if: ${{ !cancelled() && inputs.bench && matrix.go == '1.27' }}
        env:
          LABEL: ${{ matrix.os }}
        run: |
          go build -o bin/ ./cmd/urllex
          bin/urllex bench --format json --label "$LABEL" > "bin/$LABEL.json"
      - if: ${{ !cancelled() && inputs.bench && matrix.go == '1.27' }}
        uses: actions/upload-artifact@v7
        with:
          name: result-${{ matrix.os }}
          path: bin/${{ matrix.os }}.json

  compare:
    if: ${{ !cancelled() && inputs.bench }} # a test that fails on one machine does not lose the rest
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: '1.27'
      - uses: actions/download-artifact@v8
        with:
          pattern: result-*
          path: bin/results
          merge-multiple: true
      - name: Compare
        run: |
          go run ./cmd/urllex bench compare --chart bin/results/comparison.svg bin/results/*.json | tee bin/results/comparison.txt
          sed 's/^/    /' bin/results/comparison.txt >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: comparison
          path: bin/results

  release:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the tag, which becomes the version
      - uses: actions/setup-go@v7
        with:
          go-version: '1.27'
      - run: make dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
