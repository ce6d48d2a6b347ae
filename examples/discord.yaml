# Discord's messages, with snowflake ids. Expect ((channel_id, bucket), message_id DESC). The width
# is pinned to Discord's ten days: the rate of its largest channel is not published, so is assumed.
keyspace: discord
cluster: {nodes: 12, replication: 3}

entities:
  message:
    id: [channel_id, message_id]
    columns: {channel_id: bigint, message_id: bigint, author_id: bigint, content: text}
    sizes: {content: 100 B}
    time: {column: message_id, epoch: 2015-01-01}
    volume:
      - {per: [channel_id], keys: 1M, typical: 1000/year, largest: 30k/day, peak: 100/s}

queries:
  latest_messages:
    sql: SELECT * FROM message WHERE channel_id = ? ORDER BY message_id DESC LIMIT 50
    bucket: 10 days from 2015-01-01
  jump_to_message: >
    SELECT * FROM message WHERE channel_id = ? AND message_id <= ? ORDER BY message_id DESC LIMIT 50
  edit_message: UPDATE message SET content = ? WHERE channel_id = ? AND message_id = ?
  delete_message: DELETE FROM message WHERE channel_id = ? AND message_id = ?
