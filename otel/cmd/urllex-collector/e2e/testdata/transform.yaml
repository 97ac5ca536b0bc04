# The peer of configs/access-log.yaml. It hides no secret, and its regex takes only the target.
receivers:
  file_log:
    include: ["${env:ACCESS_LOG}"]
    start_at: beginning
    operators:
      - type: regex_parser
        regex: '"\S+ (?P<target>.*?) HTTP/[0-9.]+"'
        on_error: send_quiet

processors:
  transform:
    error_mode: silent
    log_statements:
      - merge_maps(log.attributes, URL(log.attributes["target"]), "upsert")

exporters:
  file:
    path: ${env:OUTPUT}

service:
  pipelines:
    logs:
      receivers: [file_log]
      processors: [transform]
      exporters: [file]
