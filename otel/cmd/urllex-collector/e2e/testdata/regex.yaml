# A config for the first release, which must keep its meaning.
receivers:
  file_log:
    include: ["${env:ACCESS_LOG}"]
    start_at: beginning
    operators:
      - type: regex_parser
        regex: '"\S+ (?P<target>.*?) HTTP/[0-9.]+"'
        on_error: send_quiet # a line with no request is kept, and not logged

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
      receivers: [file_log]
      processors: [urllex]
      exporters: [file]
