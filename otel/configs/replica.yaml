# One of any number of gateway replicas. It holds no record: an agent gets its answer
# only once the backend has given one. So add no batch processor, and no queue in memory.
receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:GATEWAY}

processors:
  urllex:
    log_format: combined
    redact_all: true

exporters:
  otlp_grpc:
    endpoint: ${env:BACKEND}
    tls:
      insecure: true # only for a trial on one machine
    sending_queue:
      enabled: false
    retry_on_failure:
      enabled: false # the agent retries

service:
  pipelines:
    logs:
      receivers: [otlp]
      processors: [urllex]
      exporters: [otlp_grpc]
