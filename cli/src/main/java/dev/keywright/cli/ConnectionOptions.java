package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.ContactPoints;
import dev.keywright.loader.connection.Cqlshrc;
import dev.keywright.loader.connection.Credentials;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.connection.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that connects. They win over the environment and the files. */
final class ConnectionOptions {
  private static final String LOOPBACK = "127.0.0.1";

  @Option(
      names = "--host",
      paramLabel = "HOST[:PORT]",
      split = ",",
      hideParamSyntax = true,
      description = "A node to contact, or several with commas. Default: 127.0.0.1.")
  @Nullable List<String> hosts;

  @Option(names = "--port", paramLabel = "PORT", description = "The CQL port. Default: 9042.")
  @Nullable Integer port;

  @Option(
      names = "--datacenter",
      paramLabel = "NAME",
      description = "The datacenter to work in. Default: that of the host.")
  @Nullable String datacenter;

  @Option(
      names = "--contact-point-only",
      description = "Never dial another node, as behind Docker or NAT.")
  boolean contactPointOnly;

  @Option(
      names = {"-u", "--username"},
      paramLabel = "ROLE",
      description = "Log in. The password comes from a file, KEYWRIGHT_PASSWORD or a prompt.")
  @Nullable String username;

  @Option(names = "--password-file", paramLabel = "FILE", description = "Holds the password.")
  @Nullable Path passwordFile;

  @Option(
      names = {"-p", "--password", "--jmx-password"},
      hidden = true,
      parameterConsumer = Passwords.Refusal.class)
  @Nullable String refusedPassword;

  @Mixin TlsOptions tls = new TlsOptions();

  @Option(
      names = "--cqlshrc",
      paramLabel = "FILE",
      description = "Take the host, login and TLS settings from cqlsh's file.")
  @Nullable Path cqlshrcFile;

  @Option(
      names = "--driver-config",
      paramLabel = "FILE",
      description = "The Java driver's application.conf.")
  @Nullable Path driverConfig;

  @Option(
      names = "--jmx-port",
      paramLabel = "PORT",
      description = "The JMX port. Default: the one that each node names, else 7199.")
  @Nullable Integer jmxPort;

  @Option(
      names = "--jmx-username",
      paramLabel = "NAME",
      description =
          "Log in to JMX. The password comes from a file, KEYWRIGHT_JMX_PASSWORD or a prompt.")
  @Nullable String jmxUsername;

  @Option(
      names = "--jmx-password-file",
      paramLabel = "FILE",
      description = "Holds the JMX password.")
  @Nullable Path jmxPasswordFile;

  @Option(names = "--jmx-tls", description = "Use TLS for JMX, with the certificates above.")
  boolean jmxTls;

  @Option(
      names = "--jmx-address",
      paramLabel = "NODE=HOST[:PORT]",
      description = "Where to reach a node's JMX, such as through a tunnel.")
  Map<String, String> jmxAddresses = new LinkedHashMap<>();

  private @Nullable Tls loadedTls;

  /** Connects over CQL. */
  Connection open() throws IOException, InterruptedException {

    Cqlshrc cqlshrc = cqlshrc();
    boolean encrypted = tls.tls || cqlshrc.tls() || (tls.detailed() && !jmxTls);
    return Connection.open(
        new ConnectionSettings(
            contactPoints(cqlshrc),
            datacenter,
            credentials(cqlshrc),
            encrypted ? tls(cqlshrc) : null,
            driverConfig,
            contactPointOnly));
  }

  /** How to reach the nodes over JMX. */
  JmxSettings jmx() throws IOException {
    String name = jmxUsername;
    InputException.require(
        name != null || jmxPasswordFile == null, "--jmx-password-file needs --jmx-username.");
    jmxAddresses.values().forEach(typed -> ContactPoints.parse(typed, 1));
    Credentials credentials =
        name == null
            ? null
            : new Credentials(
                name,
                Passwords.given(jmxPasswordFile, "KEYWRIGHT_JMX_PASSWORD")
                    .orElseGet(() ->
                        Passwords.ask(
                            "JMX user " + name,
                            "Use --jmx-password-file or KEYWRIGHT_JMX_PASSWORD")));
    return new JmxSettings(
        jmxPort == null ? null : ContactPoints.port(jmxPort),
        credentials,
        jmxTls ? tls(cqlshrc()) : null,
        jmxAddresses);
  }

  private Cqlshrc cqlshrc() throws IOException {
    return cqlshrcFile == null ? Cqlshrc.NONE : Cqlshrc.read(cqlshrcFile);
  }

  private List<InetSocketAddress> contactPoints(Cqlshrc cqlshrc) {
    Optional<Integer> chosenPort = Optional.ofNullable(port).or(cqlshrc::port);
    if (driverConfig != null && hosts == null && cqlshrc.host().isEmpty() && chosenPort.isEmpty()) {
      return List.of();
    }
    return (hosts != null ? hosts : List.of(cqlshrc.host().orElse(LOOPBACK)))
        .stream()
            .map(host ->
                ContactPoints.parse(host, chosenPort.orElse(ConnectionSettings.DEFAULT_PORT)))
            .toList();
  }

  private @Nullable Credentials credentials(Cqlshrc cqlshrc) throws IOException {
    String role = username != null ? username : cqlshrc.username().orElse(null);
    if (role == null) {
      if (passwordFile != null) {
        throw new InputException("--password-file needs --username.");
      }
      return null;
    }
    return new Credentials(
        role,
        Passwords.given(passwordFile, "KEYWRIGHT_PASSWORD")
            .or(() -> cqlshrc.username().filter(role::equals).flatMap(_ -> cqlshrc.password()))
            .orElseGet(() -> Passwords.ask(role, "Use --password-file or KEYWRIGHT_PASSWORD")));
  }

  private Tls tls(Cqlshrc cqlshrc) throws IOException {
    if (loadedTls == null) {
      String host =
          contactPoints(cqlshrc).stream()
              .map(InetSocketAddress::getHostString)
              .findFirst()
              .orElse(LOOPBACK);
      loadedTls = tls.load(cqlshrc.tlsFiles(host));
    }
    return loadedTls;
  }
}
