package dev.keywright.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(CassandraExtension.class)
class CassandraExtensionTest {
  @Test
  void should_share_one_node_and_give_each_test_a_keyspace(
      TestCassandra cassandra, CqlSession session) {
    String first = cassandra.createKeyspace();
    String second = cassandra.createKeyspace();

    assertThat(session).isSameAs(TestCassandra.shared().session());
    assertThat(first).isNotEqualTo(second);
    assertThat(session.getMetadata().getKeyspace(second)).isPresent();
  }

  @Test
  void should_flush_and_compact(TestCassandra cassandra, CqlSession session) throws Exception {
    String keyspace = cassandra.createKeyspace();
    session.execute("CREATE TABLE " + keyspace + ".t (k int PRIMARY KEY)");
    for (int key = 0; key < 2; key++) {
      session.execute("INSERT INTO " + keyspace + ".t (k) VALUES (?)", key);
      cassandra.flush(keyspace);
    }
    Path folder = cassandra.node().dataDir().resolve(keyspace);
    assertThat(dataFiles(folder)).isEqualTo(2);

    cassandra.compact(keyspace, "t");

    assertThat(cassandra.node().nodetool("tablestats", keyspace)).contains("SSTable count: 1");
  }

  private static long dataFiles(Path folder) throws Exception {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith("-Data.db")).count();
    }
  }
}
