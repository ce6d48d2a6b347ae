package dev.keywright.loader.load;

import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import java.time.Duration;

/** Small workloads, and loads of them. */
final class Loads {
  private Loads() {}

  /** Rooms of messages: the largest has 1,000 a day. */
  static Design chat(String keyspace, int replication, String pins) {
    return design(
        keyspace,
        """
        cluster: {nodes: 6, replication: %d}
        types:
          place: {city: text}
        entities:
          message:
            id: [id]
            columns: {room: uuid, id: timeuuid, body: text, sent_from: frozen<place>}
            time: id
            volume:
              - {per: [room], keys: 1M, typical: 10/day, largest: 1k/day, peak: 200/s}
        queries:
          latest:
            sql: SELECT * FROM message WHERE room = ? ORDER BY id DESC LIMIT 5
            rate: 100/s
            table: messages
        """
                .formatted(replication)
            + pins.indent(4));
  }

  static Design design(String keyspace, String yaml) {
    return Designer.design(WorkloadReader.read("test.yaml", "keyspace: " + keyspace + "\n" + yaml));
  }

  static Load create(Connection connection, Design design, int days, long keys)
      throws InterruptedException {
    return Load.create(
        connection, design, LoadOptions.of(Duration.ofDays(days), keys), Progress.SILENT);
  }

  /** Runs an action on the calling thread when a task of this label begins. */
  static Progress when(String label, Runnable action) {
    return new Progress() {
      @Override
      public Task start(String started, long total) {
        if (started.startsWith(label)) {
          action.run();
        }
        return SILENT.start(started, total);
      }

      @Override
      public void say(String line) {}
    };
  }
}
