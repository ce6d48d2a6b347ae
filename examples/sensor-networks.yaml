# DataStax Academy's sensor data model. Expect its keys, with a week's bucket for a network's hourly
# averages and a day's for a sensor's readings. It publishes no volumes: these are assumed.
keyspace: sensor_data
cluster: {nodes: 6, replication: 3}

entities:
  network:
    id: [name]
    columns: {name: text, description: text, region: text}
    sizes: {name: 12 B, description: 100 B, region: 10 B}
    volume:
      - {per: [], largest: 200 rows}
  sensor:
    id: [sensor]
    columns:
      sensor: text
      network: text
      latitude: decimal
      longitude: decimal
      characteristics: map<text, text>
    sizes: {sensor: 8 B, network: 12 B, characteristics: 4 items of 12 B}
    volume:
      - {per: [network], keys: 200, typical: 1000 rows, largest: 4000 rows}
  hourly_average:
    id: [sensor, date_hour]
    columns: {network: text, sensor: text, date_hour: timestamp, avg_temperature: float}
    sizes: {sensor: 8 B, network: 12 B}
    time: date_hour
    volume:
      - {per: [network], keys: 200, typical: 1000/hour, largest: 4000/hour}
  temperature:
    id: [sensor, timestamp]
    columns: {sensor: text, timestamp: timestamp, value: float}
    sizes: {sensor: 8 B}
    time: timestamp
    volume:
      - {per: [sensor], keys: 250k, typical: 1/minute, largest: 5/s}

queries:
  networks: SELECT * FROM network ORDER BY name
  temperatures_by_network:
    sql: >
      SELECT * FROM hourly_average WHERE network = ? AND date_hour >= ? AND date_hour < ?
      ORDER BY date_hour DESC
    span: 7 days
  sensors_by_network: SELECT * FROM sensor WHERE network = ?
  temperatures_by_sensor:
    sql: >
      SELECT * FROM temperature WHERE sensor = ? AND timestamp >= ? AND timestamp < ?
      ORDER BY timestamp DESC
    span: 1 day
