# A manifest for the Collector's builder. It needs no checkout, and writes built-collector/
# in the working directory:
#   go run go.opentelemetry.io/collector/cmd/builder@v0.165.0 --config builder-config.yaml
dist:
  name: urllex-collector
  description: OpenTelemetry Collector with urllex
  version: dev
  output_path: built-collector

receivers:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/filelogreceiver v0.165.0
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v0.165.0

processors:
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.165.0
  - gomod: github.com/urllex/urllex/otel v0.0.0-20270101004537-e11481ace37c
    import: github.com/urllex/urllex/otel/urllexprocessor

exporters:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/otlpexporter v0.165.0

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.165.0

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.71.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.71.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.71.0
