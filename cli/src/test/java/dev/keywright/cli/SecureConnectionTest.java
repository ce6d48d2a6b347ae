package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.Credentials;
import dev.keywright.loader.connection.TlsFiles;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Partitioner;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import dev.keywright.testkit.TestCassandra;
import dev.keywright.testkit.TestClusters;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node that requires a password, for JMX too, and mutual TLS, and has the random partitioner. */
class SecureConnectionTest {
  private static final String PASSWORD = "s3cret #1";
  private static final String JMX_ROLES =
      "-Dcassandra.jmx.authorizer=org.apache.cassandra.auth.jmx.AuthorizationProxy";
  private static final String STORE_PASSWORD = "changeit";

  @TempDir static Path folder;
  private static Sandbox cluster;
  private static Node node;
  private static Path store;
  private static Path certificate;
  private static Path key;
  private static Path passwordFile;

  @BeforeAll
  static void start() throws Exception {
    makeCertificate();
    passwordFile = Files.writeString(folder.resolve("password"), "\uFEFF" + PASSWORD + "\r\n");
    String encryption =
        "{enabled: true, optional: false, require_client_auth: true, store_type: PKCS12, keystore: '%s', keystore_password: %s, truststore: '%1$s', truststore_password: %2$s}"
            .formatted(store, STORE_PASSWORD);
    Path jaas =
        Files.writeString(
            folder.resolve("jaas"),
            "CassandraLogin { org.apache.cassandra.auth.CassandraLoginModule REQUIRED; };");
    SandboxBuilder builder =
        TestClusters.cassandra50()
            .oneAddress()
            .partitioner(Partitioner.RANDOM)
            .everyNode(TestClusters::neverRestarted)
            .everyNode(settings ->
                settings
                    .yaml("authenticator", "PasswordAuthenticator")
                    .yaml("authorizer", "CassandraAuthorizer")
                    .yaml("client_encryption_options", encryption)
                    .jvmOptions(
                        "-Dcom.sun.management.jmxremote.authenticate=true",
                        "-Dcassandra.jmx.remote.login.config=CassandraLogin",
                        "-Djava.security.auth.login.config=" + jaas,
                        "-Dcassandra.superuser_setup_delay_ms=0",
                        "-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4"));
    TestClusters.olderJdk()
        .ifPresent(jdk -> builder.java(jdk).everyNode(settings -> settings.jvmOptions(JMX_ROLES)));
    cluster = builder.start();
    node = cluster.node(0);
    var tls = new TlsFiles(store, store, null, TlsFiles.Check.ALL).load(file -> STORE_PASSWORD);
    var admin = new Credentials("cassandra", "cassandra");
    try (Connection connection =
        Connection.open(
            new ConnectionSettings(List.of(node.contactPoint()), null, admin, tls, null, false))) {
      for (String cql :
          List.of(
              "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
              "CREATE TABLE ks.open (k int, c int, PRIMARY KEY (k, c))",
              "CREATE TABLE ks.closed (k int PRIMARY KEY)",
              "CREATE ROLE reader WITH LOGIN = true AND PASSWORD = '" + PASSWORD + "'",
              "CREATE ROLE sampler WITH LOGIN = true AND PASSWORD = '" + PASSWORD + "'",
              "GRANT SELECT ON ALL MBEANS TO sampler",
              "GRANT EXECUTE ON MBEANS 'org.apache.cassandra.db:type=Tables,*' TO sampler",
              "GRANT SELECT ON ks.open TO reader")) {
        connection.changeSchema(cql);
      }
      for (int i = 0; i < 77; i++) {
        connection.session().execute("INSERT INTO ks.open (k, c) VALUES (?, ?)", i % 40, i);
      }
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void should_measure_with_nothing_but_select_on_the_table() {
    assertMeasured(measure("ks.open", mutualTls(), login(passwordFile)));
    assertMeasured(measure("ks.open", mutualTls(), login(passwordFile), List.of("--rows-only")));
  }

  @Test
  void should_take_everything_from_cqlshrc() throws IOException {
    String text =
        """
        [authentication]
        username = reader
        password = %s
        [connection]
        hostname = %s
        port = %s
        ssl = true
        [ssl]
        certfile = %s
        usercert = %4$s
        userkey = %s
        """
            .formatted(PASSWORD, node.address(), node.port(), certificate, key);
    Path file = Files.writeString(folder.resolve("cqlshrc"), text);

    assertMeasured(Run.of("measure", "ks.open", "--format", "json", "--cqlshrc", file));
  }

  @Test
  void should_take_everything_from_a_driver_configuration() throws IOException {
    String text =
        """
        datastax-java-driver {
          basic.contact-points = ["%s:%s"]
          advanced.auth-provider {class = PlainTextAuthProvider, username = reader, password = "%s"}
          advanced.ssl-engine-factory {
            class = DefaultSslEngineFactory
            truststore-path = "%s", truststore-password = %s
            keystore-path = "%4$s", keystore-password = %5$s
          }
        }
        """
            .formatted(node.address(), node.port(), PASSWORD, store, STORE_PASSWORD);
    Path file = Files.writeString(folder.resolve("application.conf"), text);

    assertMeasured(
        Run.of(
            "measure",
            "ks.open",
            "--format=json",
            "--driver-config",
            file,
            "--contact-point-only"));
  }

  @Test
  void should_tell_apart_a_wrong_password_none_and_a_missing_permission() throws IOException {
    Path wrong = Files.writeString(folder.resolve("wrong"), "s3cret #2");

    assertFails(measure("ks.open", mutualTls(), login(wrong)), "rejected the username or password");
    assertThat(measure("ks.open", mutualTls(), login(wrong), List.of("--debug")).err())
        .contains("AuthenticationException")
        .doesNotContain("s3cret");
    assertFails(measure("ks.open", mutualTls()), "requires a password");
    assertFails(measure("ks.closed", mutualTls(), login(passwordFile)), "Permission is missing");
  }

  @Test
  void should_sample_over_jmx_as_a_role_and_say_when_its_password_is_wrong() throws IOException {
    Path wrong = Files.writeString(folder.resolve("wrong"), "s3cret #2");

    Run granted = sample("sampler", passwordFile);
    Run unknown = sample("sampler", wrong);

    assertThat(granted.out()).as(granted.err()).contains("Sampled over JMX");
    assertThat(unknown.out() + unknown.err()).contains("password are incorrect");
    assertThat(List.of(granted, unknown).toString()).doesNotContain("s3cret");
  }

  @Test
  void should_say_that_a_role_may_not_sample() {
    assumeTrue(
        TestClusters.olderJdk().isPresent(), "Cassandra's JMX roles need -Dkeywright.olderJdk");

    Run ungranted = sample("reader", passwordFile);

    assertThat(ungranted.out() + ungranted.err())
        .contains("Access Denied")
        .doesNotContain("s3cret");
  }

  private static Run sample(String role, Path password) {
    return measure(
        "ks.open",
        mutualTls(),
        login(passwordFile),
        List.of("--source=none", "--traffic=100ms", "--debug", "--jmx-port", node.jmxPort()),
        List.of("--jmx-username", role, "--jmx-password-file", password));
  }

  @Test
  void should_tell_apart_the_ways_in_which_tls_fails() {
    TestCassandra plain = TestCassandra.shared();

    assertFails(measure("ks.open"), "add --tls");
    assertFails(measure("ks.open", List.of("--tls")), "certificate that is not trusted");
    assertFails(measure("ks.open", List.of("--ca-cert", certificate)), "--client-cert");
    assertFails(
        Run.of("measure", "ks", "--host", plain.address() + ":" + plain.port(), "--tls"),
        "does not speak TLS");
  }

  @Test
  void should_say_that_a_closed_port_refused() throws IOException {
    int closed;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closed = socket.getLocalPort();
    }

    assertFails(Run.of("measure", "ks", "--port", closed), "refused the connection");
  }

  @Test
  void should_refuse_a_password_argument_without_echoing_it() {
    Run run = measure("ks.open", List.of("-u", "reader", "--password", PASSWORD));

    assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run.err()).contains("--password-file").doesNotContain("s3cret");
  }

  private static void assertMeasured(Run run) {
    assertThat(run.code()).as(run.err()).isEqualTo(ExitCode.FINE);
    assertThat(run.out()).containsPattern("\"rows\": ?77").doesNotContain("s3cret");
  }

  private static void assertFails(Run run, String cause) {
    assertThat(run.err().lines().filter(line -> !line.startsWith("Scanning")))
        .singleElement()
        .asString()
        .contains(cause)
        .doesNotContain("s3cret");
    assertThat(run.code()).isEqualTo(ExitCode.CLUSTER_FAILED);
  }

  private static List<?> mutualTls() {
    return List.of("--ca-cert", certificate, "--client-cert", certificate, "--client-key", key);
  }

  private static List<?> login(Path password) {
    return List.of("--username", "reader", "--password-file", password);
  }

  private static Run measure(String table, List<?>... options) {
    var common =
        List.of("measure", table, "--format=json", "--host", node.address(), "--port", node.port());
    return Run.of(
        Stream.concat(common.stream(), Stream.of(options).flatMap(List::stream)).toArray());
  }

  /** One self-signed certificate serves as the node's, the client's and the authority. */
  private static void makeCertificate() throws Exception {
    store = folder.resolve("node.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String arguments =
        "-genkeypair -alias node -keyalg EC -dname CN=node -ext SAN=ip:127.0.0.1,dns:localhost -storepass "
            + STORE_PASSWORD;
    List<String> command =
        Stream.concat(
                Stream.of(keytool, "-keystore", store.toString()), Stream.of(arguments.split(" ")))
            .toList();
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
    certificate = pem("CERTIFICATE", keys.getCertificate("node").getEncoded());
    key = pem("PRIVATE KEY", keys.getKey("node", STORE_PASSWORD.toCharArray()).getEncoded());
  }

  private static Path pem(String kind, byte[] bytes) throws IOException {
    return Files.writeString(
        folder.resolve(kind + ".pem"),
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes)));
  }
}
