# Insert, read the oldest, delete. Expect queue-pattern: reads fail on tombstones within three hours.
keyspace: jobs
cluster: {nodes: 3, replication: 3}

entities:
  job:
    id: [queue, job_id]
    columns: {queue: text, job_id: timeuuid, payload: text}
    sizes: {queue: 10 B, payload: 100 B}
    time: job_id
    retention: 1 day
    volume:
      - {per: [queue], keys: 20, typical: 1/s, largest: 10/s}

queries:
  next_jobs: SELECT * FROM job WHERE queue = ? ORDER BY job_id LIMIT 10
  finish_job:
    sql: DELETE FROM job WHERE queue = ? AND job_id = ?
    rate: 35/s
    peak: 10/s
