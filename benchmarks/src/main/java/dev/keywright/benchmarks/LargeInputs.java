package dev.keywright.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Writes workloads, schemas and support bundles of any size into the work folder. */
record LargeInputs(Path work) {
  private static final int QUERIES_PER_ENTITY = 5;
  private static final int TABLES_PER_NODE = 50;
  private static final int TOKENS_PER_NODE = 256;

  Path workload(int queries) throws IOException {
    var entities =
        new StringBuilder("keyspace: large\ncluster: {nodes: 12, replication: 3}\nentities:\n");
    var sql = new StringBuilder("queries:\n");
    for (int i = 0; i < queries / QUERIES_PER_ENTITY; i++) {
      entities.append(
          """
            event#:
              id: [event_id]
              columns: {event_id: timeuuid, account: uuid, device: uuid, note: text}
              sizes: {note: 120 B}
              time: event_id
              volume:
                - {per: [account], keys: 1M, typical: 10/day, largest: RATE/day, peak: 50/s}
                - {per: [device], keys: 5M, typical: 2/day, largest: 500/day, peak: 5/s}
          """
              .replace("#", Integer.toString(i))
              .replace("RATE", Integer.toString(1000 + 37 * i)));
      sql.append(
          """
            by_account#: SELECT * FROM event# WHERE account = ? ORDER BY event_id DESC LIMIT 50
            since#: SELECT * FROM event# WHERE account = ? AND event_id > ? LIMIT 50
            by_device#: SELECT note FROM event# WHERE device = ? ORDER BY event_id DESC LIMIT 20
            one#: SELECT * FROM event# WHERE event_id = ?
            edit#: UPDATE event# SET note = ? WHERE event_id = ?
          """
              .replace("#", Integer.toString(i)));
    }
    return Files.writeString(work.resolve(queries + "-queries.yaml"), entities.append(sql));
  }

  Path schema(int tables) throws IOException {
    List<String> keys =
        List.of("id", "account, at, id", "(account, day), at, id", "status, id", "day, at");
    var cql = new StringBuilder();
    for (int i = 0; i < tables; i++) {
      cql.append(
          """
          CREATE TABLE large.table%d (
              id uuid, account uuid, day date, at timestamp, status text, tags set<text>, note text,
              PRIMARY KEY (%s)
          ) WITH compaction = {'class': 'SizeTieredCompactionStrategy'} AND gc_grace_seconds = 864000;
          """
              .formatted(i, keys.get(i % keys.size())));
    }
    return Files.writeString(work.resolve(tables + "-tables.cql"), cql);
  }

  /** One ring, and tablestats from every node. */
  Path bundle(int nodes) throws IOException {
    Path bundle = work.resolve(nodes + "-nodes");
    var random = new SplittableRandom(nodes);
    var ring = new TreeMap<Long, String>();
    for (int node = 0; node < nodes; node++) {
      String address = "127.1." + node / 250 + "." + (node % 250 + 1);
      random
          .longs(TOKENS_PER_NODE)
          .forEach(token -> ring.put(token, address + "  rack1  Up  Normal  1.2 GiB  ?  " + token));
      Path folder = Files.createDirectories(bundle.resolve("nodes/" + address + "/nodetool"));
      Files.writeString(folder.resolve("tablestats"), tablestats(random));
    }
    Files.writeString(
        bundle.resolve("ring"),
        "Datacenter: dc1\n==========\nAddress  Rack  Status State  Load  Owns  Token\n"
            + String.join("\n", ring.values())
            + "\n");
    return bundle;
  }

  private static String tablestats(SplittableRandom random) {
    var text =
        new StringBuilder(
            "Total number of tables: " + TABLES_PER_NODE + "\n----------------\nKeyspace: large\n");
    for (int i = 0; i < TABLES_PER_NODE; i++) {
      text.append(
          """
          Table: table%d
          SSTable count: 4
          Space used (live): %d
          Number of partitions (estimate): %d
          Memtable cell count: 0
          Local read count: %d
          Local read latency: 0.210 ms
          Local write count: %d
          Local write latency: 0.020 ms
          Bloom filter false positives: 0
          Compacted partition minimum bytes: 61
          Compacted partition maximum bytes: %d
          Compacted partition mean bytes: 2299
          Average live cells per slice (last five minutes): 1.0
          Maximum live cells per slice (last five minutes): 1
          Average tombstones per slice (last five minutes): 1.0
          Maximum tombstones per slice (last five minutes): 1

          """
              .formatted(
                  i,
                  random.nextInt(900_000_000, 1_000_000_000),
                  random.nextInt(400_000, 450_000),
                  random.nextInt(900_000, 1_000_000),
                  random.nextInt(900_000, 1_000_000),
                  i == 0 ? 668_489_532 : 61_214)
              .indent(16));
    }
    return text.toString();
  }
}
