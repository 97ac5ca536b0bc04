receivers:
  otlp:
    protocols:
      http:
        endpoint: ${env:GATEWAY}

processors:
  urllex:
    sources: [url.full]
    attributes: [url.template]
    route_in_span_name: true
    redact_all: true

exporters:
  file:
    path: ${env:OUTPUT}

service:
  pipelines:
    traces: {receivers: [otlp], processors: [urllex], exporters: [file]}
    metrics: {receivers: [otlp], processors: [urllex], exporters: [file]}
