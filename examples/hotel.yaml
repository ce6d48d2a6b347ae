# The hotel model of the Apache Cassandra documentation. Expect its keys, but for reservations by
# surname: the published ((guest_last_name), hotel_id) keeps one booking for each surname and hotel.
# 5,000 hotels and 100 rooms for 730 days are published; the other volumes are assumed.
keyspace: hotel
cluster: {nodes: 3, replication: 3}

types:
  address: {street: text, city: text, state_or_province: text, postal_code: text, country: text}

entities:
  hotel:
    id: [hotel_id]
    columns: {hotel_id: text, name: text, phone: text, address: frozen<address>}
    sizes: {hotel_id: 5 B, name: 30 B, phone: 15 B, address: 12 B}
    volume:
      - {per: [], largest: 5000 rows}
  nearby:
    id: [hotel_id, poi_name]
    columns: {hotel_id: text, poi_name: text, description: text}
    sizes: {hotel_id: 5 B, poi_name: 20 B, description: 200 B}
    volume:
      - {per: [poi_name], keys: 2000, typical: 10 rows, largest: 500 rows}
      - {per: [hotel_id], keys: 5000, typical: 5 rows, largest: 50 rows}
  room_night:
    id: [hotel_id, date, room_number]
    columns: {hotel_id: text, date: date, room_number: smallint, is_available: boolean}
    sizes: {hotel_id: 5 B}
    volume:
      - {per: [hotel_id], keys: 5000, typical: 73000 rows, largest: 73000 rows, peak: 10/s}
  amenity:
    id: [hotel_id, room_number, amenity_name]
    columns: {hotel_id: text, room_number: smallint, amenity_name: text, description: text}
    sizes: {hotel_id: 5 B, amenity_name: 15 B, description: 100 B}
    volume:
      - {per: [hotel_id, room_number], keys: 500k, typical: 8 rows, largest: 40 rows}
  reservation:
    id: [confirm_number]
    unique: [hotel_id, start_date, room_number]
    columns:
      confirm_number: text
      hotel_id: text
      start_date: date
      end_date: date
      room_number: smallint
      guest_id: uuid
      guest_last_name: text
    sizes: {confirm_number: 8 B, hotel_id: 5 B, guest_last_name: 8 B}
    volume:
      - {per: [hotel_id, start_date], keys: 3.6M, typical: 30 rows, largest: 100 rows}
      - {per: [guest_last_name], keys: 500k, typical: 20 rows, largest: 500k rows, peak: 5/s}
  guest:
    id: [guest_id]
    columns:
      guest_id: uuid
      first_name: text
      last_name: text
      emails: set<text>
      addresses: map<text, frozen<address>>
    sizes: {first_name: 8 B, last_name: 8 B, emails: 2 items of 25 B, addresses: 2 items of 12 B}

queries:
  hotels_by_poi: >
    SELECT hotel.* FROM nearby JOIN hotel ON nearby.hotel_id = hotel.hotel_id WHERE poi_name = ?
  hotels: SELECT * FROM hotel WHERE hotel_id = ?
  pois_by_hotel: SELECT poi_name, description FROM nearby WHERE hotel_id = ?
  available_rooms: SELECT * FROM room_night WHERE hotel_id = ? AND date >= ? AND date < ?
  amenities_by_room: SELECT * FROM amenity WHERE hotel_id = ? AND room_number = ?
  reservations_by_confirmation: SELECT * FROM reservation WHERE confirm_number = ?
  reservations_by_hotel_date: SELECT * FROM reservation WHERE hotel_id = ? AND start_date = ?
  reservations_by_guest: SELECT * FROM reservation WHERE guest_last_name = ? ORDER BY hotel_id
  guests: SELECT * FROM guest WHERE guest_id = ?
