# One Collector on each Kubernetes node, which reads the logs of its pods.
receivers:
  file_log:
    include: ["${env:POD_LOGS:-/var/log/pods}/*/*/*.log"]
    exclude: ["${env:POD_LOGS:-/var/log/pods}/*/urllex-collector/*.log"] # its own
    include_file_path: true
    start_at: beginning
    storage: file_storage
    retry_on_failure:
      enabled: true # so that memory_limiter holds records back, and drops none
    operators:
      - type: container # unwraps the lines, joins those that were split, and names the pod

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 400
  urllex:
    log_formats: [caddy, traefik, envoy, haproxy, vhost_combined, combined]
    attributes: [url.domain, url.path, url.template, http.request.method, http.response.status_code]
    max_routes: 1000

exporters:
  file:
    path: ${env:OUTPUT}

extensions:
  file_storage: # remembers how far each file has been read
    directory: ${env:STATE}

service:
  extensions: [file_storage]
  pipelines:
    logs:
      receivers: [file_log]
      processors: [memory_limiter, urllex]
      exporters: [file]
