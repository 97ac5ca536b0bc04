// Command urllex-collector is an OpenTelemetry Collector with the urllex
// processor. It has the same components as builder-config.yaml.
package main

import (
	"os"

	"go.opentelemetry.io/collector/otelcol"

	"github.com/urllex/urllex/otel/cmd/urllex-collector/internal/distribution"
)

func main() {
	if otelcol.NewCommand(distribution.Settings()).Execute() != nil { // it has printed the error
		os.Exit(1)
	}
}
