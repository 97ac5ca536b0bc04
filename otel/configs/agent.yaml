# An agent that only ships an access log. Its records still hold their secrets.
receivers:
  file_log:
    include: ["${env:ACCESS_LOG}"]
    start_at: beginning
    operators:
      - type: regex_parser
        regex: '"\S+ (?P<target>.*?) HTTP/[0-9.]+"'
        on_error: send_quiet

exporters:
  otlp_grpc:
    endpoint: ${env:GATEWAY}
    tls:
      insecure: true # only for a trial on one machine

service:
  pipelines:
    logs:
      receivers: [file_log]
      exporters: [otlp_grpc]
