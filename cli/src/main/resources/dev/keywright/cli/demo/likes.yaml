# A celebrity's post is small but hot.
keyspace: likes{suffix}
cluster: {nodes: 3, replication: 1}

# A quarter of the default, as three nodes and the load share one machine.
limits: {writes_per_partition: 250/s}

entities:
  post_like:
    id: [post_id, user_id]
    columns: {post_id: uuid, user_id: uuid, liked_at: timestamp}
    volume:
      - {per: [post_id], keys: 200, typical: 12 rows, largest: 20k rows, peak: 1800/s}

queries:
  who_liked:
    sql: SELECT user_id FROM post_like WHERE post_id = ? LIMIT 20
    rate: 10/s
{pins}
