# An agent that spreads an access log over the replicas of replica.yaml. Its records
# still hold their secrets, in the queue on disk and on the network.
extensions:
  file_storage:
    directory: ${env:STATE}
    create_directory: true
    fsync: true

receivers:
  file_log:
    include: ["${env:ACCESS_LOG}"]
    start_at: beginning
    storage: file_storage # how far it has read

exporters:
  otlp_grpc:
    endpoint: ${env:GATEWAYS} # a name with an address for each: dns:///gateways.example:4317
    balancer_name: round_robin
    tls:
      insecure: true # only for a trial on one machine
    sending_queue:
      storage: file_storage
      block_on_overflow: true # a full queue stops the reading
      # A batch may triple at the gateway, and gRPC takes 4 MiB. This still holds the longest line.
      batch: {sizer: bytes, min_size: 1, max_size: 1100000}
    retry_on_failure:
      initial_interval: 1s
      max_elapsed_time: 0s # give up only on what is refused for good

service:
  extensions: [file_storage]
  pipelines:
    logs:
      receivers: [file_log]
      exporters: [otlp_grpc]
