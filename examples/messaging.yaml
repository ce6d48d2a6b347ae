# DataStax Academy's messaging model. Expect its keys, but for the unread count: the published table
# lists every folder's counter in one partition, and this query asks for one folder's. It publishes
# no volumes: these are assumed.
keyspace: messaging
cluster: {nodes: 6, replication: 3}

entities:
  folder:
    id: [username, label]
    columns: {username: text, label: text, color: text}
    sizes: {username: 10 B, label: 8 B, color: 7 B}
    volume:
      - {per: [username], keys: 1M, typical: 6 rows, largest: 500 rows}
  email:
    id: [id]
    columns: {id: timeuuid, from: text, to: list<text>, subject: text, body: text}
    sizes: {from: 25 B, to: 2 items of 25 B, subject: 40 B, body: 4 kB}
    time: id
  filed_email:
    id: [username, label, id]
    columns: {username: text, label: text, id: timeuuid, is_read: boolean}
    sizes: {username: 10 B, label: 8 B}
    time: id
    volume:
      - {per: [username, label], keys: 6M, typical: 2/day, largest: 100/day}
  attachment_chunk:
    id: [email_id, filename, chunk_number]
    columns: {email_id: timeuuid, filename: text, chunk_number: int, value: blob}
    sizes: {filename: 20 B, value: 1 MB}

queries:
  folders_by_user: SELECT * FROM folder WHERE username = ?
  unread_email_stats: >
    SELECT count(*) FROM filed_email WHERE username = ? AND label = ? AND is_read = false
  emails_by_user_folder:
    sql: >
      SELECT f.id, is_read, "from", subject FROM filed_email f JOIN email e ON f.id = e.id
      WHERE username = ? AND label = ? ORDER BY f.id DESC LIMIT 50
    bucket: none # As published. Unpinned, a folder that grows for ever gets a bucket of a year.
  emails: SELECT * FROM email WHERE id = ?
  attachments: >
    SELECT value FROM attachment_chunk WHERE email_id = ? AND filename = ? AND chunk_number = ?
  mark_read: UPDATE filed_email SET is_read = true WHERE username = ? AND label = ? AND id = ?
