# One Collector that reads an access log, and writes its records to a file.
receivers:
  file_log:
    include: ["${env:ACCESS_LOG}"]
    start_at: beginning

processors:
  urllex:
    log_format: combined

exporters:
  file:
    path: ${env:OUTPUT}

service:
  pipelines:
    logs:
      receivers: [file_log]
      processors: [urllex]
      exporters: [file]
