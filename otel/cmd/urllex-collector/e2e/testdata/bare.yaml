# The floor of configs/access-log.yaml: its lines are only read and written.
receivers:
  file_log:
    include: ["${env:ACCESS_LOG}"]
    start_at: beginning

exporters:
  file:
    path: ${env:OUTPUT}

service:
  pipelines:
    logs:
      receivers: [file_log]
      exporters: [file]
