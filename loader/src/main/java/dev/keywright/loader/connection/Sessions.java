package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.OptionsMap;
import com.datastax.oss.driver.api.core.config.TypedDriverOption;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.datastax.oss.driver.internal.core.config.typesafe.DefaultDriverConfigLoader;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Configures the driver for a short-lived tool.
 *
 * <p>Options come in three layers: {@link #overrides}, on which Keywright depends; the user's
 * configuration file; and defaults that make a session quick to open and to close.
 */
final class Sessions {
  private static final String ROOT = DefaultDriverConfigLoader.DEFAULT_ROOT_PATH;
  private static final long LONGEST_FRAME = 256L << 20;

  private Sessions() {}

  /**
   * The top layer. {@link Catalog} adds to it while the session runs. With no file in between it
   * holds the defaults too, as the driver walks the layers for each option of each request.
   */
  static OptionsMap overrides(ConnectionSettings settings) {
    OptionsMap options = settings.driverConfig() == null ? defaults() : new OptionsMap();
    options.put(TypedDriverOption.METADATA_SCHEMA_ENABLED, false);
    options.put(TypedDriverOption.METADATA_TOKEN_MAP_ENABLED, true);
    options.put(TypedDriverOption.RECONNECT_ON_INIT, false);
    return options;
  }

  static CompletionStage<CqlSession> open(ConnectionSettings settings, OptionsMap overrides) {
    List<InetSocketAddress> contactPoints = resolve(settings.contactPoints());
    if (!contactPoints.isEmpty()) {
      // The driver would add the file's contact points to these.
      overrides.put(TypedDriverOption.CONTACT_POINTS, List.of());
    }
    CqlSessionBuilder builder =
        new SteadySessionBuilder()
            .withApplicationName("Keywright")
            .withConfigLoader(layers(overrides, settings.driverConfig()))
            .addContactPoints(contactPoints)
            .withNodeDistanceEvaluator((node, datacenter) ->
                settings.contactPointOnly()
                    ? distanceFromContactPoints(node, contactPoints)
                    : distance(node, datacenter));
    if (settings.datacenter() != null) {
      builder.withLocalDatacenter(settings.datacenter());
    }
    Credentials credentials = settings.credentials();
    if (credentials != null) {
      builder.withAuthCredentials(credentials.username(), credentials.password());
    }
    Tls tls = settings.tls();
    if (tls != null) {
      builder.withSslEngineFactory(
          new ProgrammaticSslEngineFactory(tls.context(), null, tls.checkHostname()));
    }
    return builder.buildAsync();
  }

  /** The user's mistake behind a failure to open a session, if it was one. */
  static Optional<RuntimeException> misconfigured(
      @Nullable Throwable failure, ConnectionSettings settings) {
    if (failure instanceof IllegalStateException
        && String.valueOf(failure.getMessage()).contains("local DC")) {
      return Optional.of(
          new InputException("Name the datacenter to work in with --datacenter.", failure));
    }
    boolean unusable =
        failure instanceof ConfigException || failure instanceof IllegalArgumentException;
    return failure != null && unusable && settings.driverConfig() != null
        ? Optional.of(new InputException(settings.driverConfig() + ": " + failure.getMessage()))
        : Optional.empty();
  }

  /** Other datacenters get connections, for statements pinned to a node, but no routed ones. */
  private static NodeDistance distance(Node node, @Nullable String datacenter) {
    return datacenter == null || datacenter.equals(node.getDatacenter())
        ? NodeDistance.LOCAL
        : NodeDistance.REMOTE;
  }

  /** The node that was reached already has a connection: the driver's control connection. */
  private static NodeDistance distanceFromContactPoints(
      Node node, List<InetSocketAddress> contactPoints) {
    return node.getOpenConnections() > 0 || contactPoints.contains(node.getEndPoint().resolve())
        ? NodeDistance.LOCAL
        : NodeDistance.IGNORED;
  }

  private static List<InetSocketAddress> resolve(List<InetSocketAddress> contactPoints) {
    List<InetSocketAddress> resolved = new ArrayList<>();
    for (InetSocketAddress point : contactPoints) {
      try {
        for (InetAddress address : InetAddress.getAllByName(point.getHostString())) {
          // Named as typed, or TLS would check the certificate against a reverse lookup.
          InetAddress named = InetAddress.getByAddress(point.getHostString(), address.getAddress());
          resolved.add(new InetSocketAddress(named, point.getPort()));
        }
      } catch (UnknownHostException e) {
        throw new ClusterException(
            "No address is known for host '" + point.getHostString() + "'. Check --host.", e);
      }
    }
    return resolved;
  }

  private static DriverConfigLoader layers(OptionsMap overrides, @Nullable Path file) {
    DriverConfigLoader top = DriverConfigLoader.fromMap(overrides);
    if (file == null) {
      return top;
    }
    Config config = read(file);
    return DriverConfigLoader.compose(
        top,
        DriverConfigLoader.compose(
            new DefaultDriverConfigLoader(() -> config, false),
            DriverConfigLoader.fromMap(defaults())));
  }

  /** The parser's own message may quote a password, so only its line number is passed on. */
  private static Config read(Path file) {
    try {
      return ConfigFactory.parseFile(
              file.toFile(), ConfigParseOptions.defaults().setAllowMissing(false))
          .resolve()
          .getConfig(ROOT)
          .withFallback(
              ConfigFactory.parseString(
                  DefaultDriverOption.CONFIG_RELOAD_INTERVAL.getPath() + " = 0"));
    } catch (ConfigException.IO _) {
      throw new InputException(file + ": cannot read this driver configuration file.");
    } catch (ConfigException.Missing _) {
      throw new InputException(file + ": there is no " + ROOT + " { ... } section.");
    } catch (ConfigException e) {
      throw InputException.at(
          file.toString(),
          e.origin() == null ? 1 : e.origin().lineNumber(),
          e instanceof ConfigException.UnresolvedSubstitution
              ? "a ${...} names nothing in the file or the environment."
              : "this is not valid HOCON. Put values with special characters in double quotes.");
    }
  }

  private static OptionsMap defaults() {
    OptionsMap options = OptionsMap.driverDefaults();
    options.put(TypedDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy");
    // Every supported server speaks it, and naming it saves the failed handshakes of negotiation.
    options.put(TypedDriverOption.PROTOCOL_VERSION, "V4");
    options.put(TypedDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(15));
    options.put(TypedDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofSeconds(10));
    options.put(TypedDriverOption.CONTROL_CONNECTION_TIMEOUT, Duration.ofSeconds(10));
    options.put(TypedDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, Duration.ofSeconds(15));
    options.put(TypedDriverOption.CONTROL_CONNECTION_AGREEMENT_INTERVAL, Duration.ofMillis(25));
    // A paused node keeps its sockets open, and only a missed heartbeat shows that it is gone.
    options.put(TypedDriverOption.HEARTBEAT_INTERVAL, Duration.ofSeconds(3));
    options.put(TypedDriverOption.HEARTBEAT_TIMEOUT, Duration.ofSeconds(12));
    // A page that would not fit the heap beside the others then fails alone, and can be made
    // smaller.
    options.put(
        TypedDriverOption.PROTOCOL_MAX_FRAME_LENGTH,
        Math.min(LONGEST_FRAME, Runtime.getRuntime().maxMemory() / 12));
    options.put(TypedDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(5));
    options.put(TypedDriverOption.TIMESTAMP_GENERATOR_FORCE_JAVA_CLOCK, true);
    options.put(TypedDriverOption.MONITOR_REPORTING_ENABLED, false);
    options.put(TypedDriverOption.REQUEST_LOG_WARNINGS, false);
    options.put(TypedDriverOption.NETTY_DAEMON, true);
    options.put(TypedDriverOption.NETTY_IO_SIZE, Runtime.getRuntime().availableProcessors());
    options.put(TypedDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0);
    options.put(TypedDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0);
    return options;
  }
}
