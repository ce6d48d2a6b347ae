# A key that starts with time. Where keys are kept in order, consecutive minutes are neighbours, so
# one node takes every write to events_by_minute while events_by_device spreads. To see it:
#   keywright sandbox start --nodes 3 --partitioner ordered
#   keywright load examples/time-first.yaml --history 10m --duration 10s
keyspace: time_first
cluster: {nodes: 3, replication: 1, partitioner: ordered}

entities:
  event:
    id: [event_id]
    columns: {event_id: timeuuid, device_id: uuid, reading: double}
    time: event_id
    retention: 7 days
    volume:
      - {per: [device_id], keys: 500, typical: 1/s, largest: 1/s}
      - {per: [], largest: 500/s}

queries:
  latest_everywhere:
    sql: SELECT * FROM event WHERE event_id >= ? ORDER BY event_id DESC LIMIT 100
    span: 1 minute
    table: events_by_minute
    bucket: minute
    salt: 1
  latest_of_device:
    sql: SELECT * FROM event WHERE device_id = ? ORDER BY event_id DESC LIMIT 100
    table: events_by_device
