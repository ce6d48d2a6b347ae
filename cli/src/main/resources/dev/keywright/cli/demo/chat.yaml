# One busy conversation outgrows its partition.
keyspace: chat{suffix}
cluster: {nodes: 3, replication: 1}

entities:
  message:
    id: [message_id]
    columns: {conversation_id: uuid, message_id: timeuuid, sender_id: uuid, body: text}
    sizes: {body: 1000 B}
    time: message_id
    volume:
      - {per: [conversation_id], keys: 60, typical: 4/day, largest: 1000/day, peak: 20/s}

queries:
  latest_messages:
    sql: SELECT * FROM message WHERE conversation_id = ? ORDER BY message_id DESC LIMIT 50
    rate: 20/s
{pins}
