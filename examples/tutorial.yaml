# A table with a fault, for docs/tutorial.md: the pins forbid the bucket that its busiest conversation needs.
# The limit is scaled down so that a few seconds of loading can break it.
keyspace: tutorial
cluster: {nodes: 3, replication: 1}
limits: {partition: 2 MiB}

entities:
  message:
    id: [message_id]
    columns: {conversation_id: uuid, message_id: timeuuid, sender_id: uuid, body: text}
    sizes: {body: 500 B}
    time: message_id
    volume:
      - {per: [conversation_id], keys: 20, typical: 0.2/day, largest: 40/day}

queries:
  latest_messages:
    sql: SELECT * FROM message WHERE conversation_id = ? ORDER BY message_id DESC LIMIT 50
    table: messages
    bucket: none
    salt: 1
