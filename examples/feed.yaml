# Each post is pushed to every follower's feed. Expect write-fan-out, with pull for the celebrity,
# and key-column-update for an inbox that is sorted by its last activity.
keyspace: social
cluster: {nodes: 12, replication: 3}

entities:
  feed_entry:
    id: [user_id, post_id]
    columns: {user_id: uuid, post_id: timeuuid, author_id: uuid}
    time: post_id
    retention: 30 days
    volume:
      - {per: [user_id], keys: 10M, typical: 50/day, largest: 5k/day}
      - {per: [post_id], keys: 60M, typical: 100 rows, largest: 5M rows}
  thread:
    id: [user_id, thread_id]
    columns: {user_id: uuid, thread_id: uuid, active_at: timestamp}
    volume:
      - {per: [user_id], keys: 10M, typical: 20 rows, largest: 5000 rows}

queries:
  home_feed: SELECT * FROM feed_entry WHERE user_id = ? ORDER BY post_id DESC LIMIT 30
  inbox: SELECT * FROM thread WHERE user_id = ? ORDER BY active_at DESC LIMIT 20
  touch_thread:
    sql: UPDATE thread SET active_at = ? WHERE user_id = ? AND thread_id = ?
    rate: 500/s
