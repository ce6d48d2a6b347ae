# One tenant is 20,000 times the median. Expect it salted through a directory, so that the others
# still read one partition, and erased by one partition delete for each salt.
keyspace: crm
cluster: {nodes: 9, replication: 3}

entities:
  contact:
    id: [tenant_id, contact_id]
    columns: {tenant_id: uuid, contact_id: uuid, team: text, name: text, notes: text}
    sizes: {team: 10 B, name: 20 B, notes: 200 B}
    volume:
      - {per: [tenant_id], keys: 5000, typical: 200 rows, largest: 4M rows, peak: 300/s}
      - {per: [tenant_id, team], keys: 40k, typical: 40 rows, largest: 150k rows}

queries:
  list_contacts: SELECT * FROM contact WHERE tenant_id = ? LIMIT 100
  one_contact: SELECT * FROM contact WHERE tenant_id = ? AND contact_id = ?
  erase_tenant: DELETE FROM contact WHERE tenant_id = ?
