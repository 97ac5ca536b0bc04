# One of any number of gateway replicas.
receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:GATEWAY}

processors:
  urllex:
    from_attribute: target
    grammar: target

exporters:
  file:
    path: ${env:OUTPUT}

service:
  pipelines:
    logs:
      receivers: [otlp]
      processors: [urllex]
      exporters: [file]
