package dev.keywright.loader.plugin;

import static dev.keywright.loader.traffic.Requests.find;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.Credentials;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.traffic.TrafficObserver;
import dev.keywright.loader.traffic.TrafficWindow;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Cassandra 4.1 with roles. */
class PluginOn41Test extends PluginContract {
  private Sandbox cluster;

  @Override
  Node startNode() throws InterruptedException {
    cluster =
        TestClusters.cassandra41()
            .everyNode(settings ->
                settings
                    .plugin(TestClusters.pluginJar().orElseThrow())
                    .yaml("authenticator", "PasswordAuthenticator")
                    .yaml("authorizer", "CassandraAuthorizer")
                    .yaml("permissions_validity", "0ms")
                    .jvmOptions(
                        "-Dcassandra.superuser_setup_delay_ms=0",
                        "-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4"))
            .start();
    return cluster.node(0);
  }

  @Override
  void stopNode() {
    cluster.close();
  }

  @Override
  ConnectionSettings settings() {
    return super.settings().withCredentials(new Credentials("cassandra", "cassandra"));
  }

  @Test
  void should_show_keys_only_to_a_role_with_a_grant() throws Exception {
    session.execute("CREATE ROLE visitor WITH LOGIN = true AND PASSWORD = 'secret'");
    try (Connection visitor =
        Connection.open(settings().withCredentials(new Credentials("visitor", "secret")))) {
      String largest =
          "SELECT * FROM keywright.largest_partitions WHERE keyspace_name = 'a' AND table_name = 'b'";
      for (String query : List.of("SELECT * FROM keywright.hot_partitions", largest)) {
        assertThatThrownBy(() -> visitor.session().execute(query))
            .isInstanceOf(UnauthorizedException.class);
      }
      Traffic withoutGrant = observe(visitor);
      assertThat(withoutGrant.source()).isEqualTo(Source.JMX);
      assertThat(find(withoutGrant, 1).writes()).isEqualTo(30);

      session.execute("GRANT SELECT ON keywright.hot_partitions TO visitor");
      assertThat(visitor.session().execute("SELECT * FROM keywright.hot_partitions")).isNotEmpty();

      session.execute("GRANT SELECT ON ALL KEYSPACES TO visitor");
      assertThat(observe(visitor).source()).isEqualTo(Source.PLUGIN);
    }
  }

  private Traffic observe(Connection role) throws InterruptedException {
    try (TrafficObserver observer =
            TrafficObserver.connect(role, JmxSettings.onPort(node.jmxPort()));
        TrafficWindow window = observer.open(List.of(requests.table()), PLANNED)) {
      requests.write(30, i -> 1);
      return window.finish(1).get(requests.table());
    }
  }
}
