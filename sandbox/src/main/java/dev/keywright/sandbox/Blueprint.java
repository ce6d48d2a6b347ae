package dev.keywright.sandbox;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Everything that the nodes of a sandbox share, from which each node's files are written. */
record Blueprint(
    ServerJars server,
    JavaRuntime java,
    RingShape shape,
    List<Endpoint> endpoints,
    boolean quickStart) {
  private static final String NO_SECURITY_MANAGER = "conf/no-security-manager";

  /** Writes the configuration of one node, leaving any data that the folder holds. */
  void write(int index, NodeSettings settings, NodeFolder folder) throws IOException {
    Path root = folder.root();
    Path conf = Files.createDirectories(root.resolve("conf"));
    Files.createDirectories(root.resolve("logs"));
    Files.createDirectories(root.resolve("tmp"));
    Files.createDirectories(conf.resolve("triggers"));
    Path launcher = Files.createDirectories(conf.resolve("dev/keywright/sandbox"));
    copyResource("NodeLauncher.class", launcher.resolve("NodeLauncher.class"));
    NoSecurityManager.writeTo(root.resolve(NO_SECURITY_MANAGER));
    copyResource("node-logback.xml", conf.resolve("logback.xml"));
    Files.write(conf.resolve("cassandra.yaml"), yaml(index, settings));
    Files.write(
        conf.resolve("cassandra-rackdc.properties"),
        List.of("dc=" + settings.datacenter, "rack=" + settings.rack));
    writeOptions(folder.commonOptions(), commonOptions(settings, root));
    writeOptions(folder.serverOptions(), serverOptions(endpoints.get(index), settings));
    folder.describe(endpoints.get(index), java.binary(), settings.plugin != null);
  }

  private List<String> yaml(int index, NodeSettings settings) {
    Endpoint endpoint = endpoints.get(index);
    List<String> tokens = shape.partitioner().tokens(index, shape.nodes(), shape.tokensPerNode());
    String seeds = endpoints.stream().map(Endpoint::gossipName).collect(joining(","));
    Map<String, Object> yaml = new LinkedHashMap<>();
    yaml.put("cluster_name", "Keywright sandbox");
    yaml.put("partitioner", shape.partitioner().className());
    yaml.put("num_tokens", shape.tokensPerNode());
    yaml.put("initial_token", "'" + String.join(",", tokens) + "'");
    yaml.put("auto_bootstrap", false);
    yaml.put("endpoint_snitch", "GossipingPropertyFileSnitch");
    yaml.put(
        "seed_provider",
        "[{class_name: org.apache.cassandra.locator.SimpleSeedProvider, parameters: [{seeds: '%s'}]}]"
            .formatted(seeds));
    yaml.put("listen_address", endpoint.address());
    yaml.put("rpc_address", endpoint.address());
    yaml.put("storage_port", endpoint.storagePort());
    yaml.put("native_transport_port", endpoint.port());
    yaml.put("commitlog_sync", "periodic");
    yaml.put("commitlog_sync_period", "10000ms");
    yaml.put("commitlog_total_space", "1024MiB");
    yaml.put("auto_snapshot", false);
    // Reads then go to the same replicas on every run.
    yaml.put("dynamic_snitch", false);
    yaml.putAll(settings.yaml);
    return yaml.entrySet().stream().map(entry -> entry.getKey() + ": " + entry.getValue()).toList();
  }

  /** The options of the server and of the tools that are run beside it. */
  private List<String> commonOptions(NodeSettings settings, Path root) {
    List<Path> classPath = new ArrayList<>(List.of(root.resolve("conf")));
    if (!java.hasSecurityManager()) {
      classPath.add(root.resolve(NO_SECURITY_MANAGER));
    }
    classPath.addAll(server.jars());
    if (settings.plugin != null) {
      classPath.add(settings.plugin.toAbsolutePath());
    }
    List<String> options = new ArrayList<>(java.options());
    options.add("-cp");
    options.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    options.add("-Dcassandra.storagedir=" + root);
    options.add("-Dcassandra.logdir=" + root.resolve("logs"));
    options.add("-Djava.io.tmpdir=" + root.resolve("tmp"));
    options.add("-Djna.tmpdir=" + root.resolve("tmp"));
    options.add("-Djava.net.preferIPv4Stack=true");
    options.add("-XX:+PerfDisableSharedMem");
    return options;
  }

  private List<String> serverOptions(Endpoint endpoint, NodeSettings settings) {
    List<String> options = new ArrayList<>();
    options.add("-javaagent:" + server.memoryMeter());
    // Cassandra locks the initial heap into memory where it may, which takes seconds for a large
    // one.
    options.addAll(List.of("-Xms128m", "-Xmx1g", "-XX:NewSize=96m", "-XX:MetaspaceSize=128m"));
    options.add("-XX:+ExitOnOutOfMemoryError");
    options.add("-Dcassandra.memtable_row_overhead_computation_step=2000");
    options.addAll(
        quickStart
            ? List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dcassandra.skip_sync=true")
            : List.of("-XX:+UseParallelGC"));
    options.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
    options.add("-Dnode.log.level=INFO");
    options.add("-Dcassandra-foreground=yes");
    options.add("-Djava.rmi.server.hostname=" + endpoint.address());
    options.add("-Dcassandra.jmx.remote.port=" + endpoint.jmxPort());
    options.add("-Dcom.sun.management.jmxremote.rmi.port=" + endpoint.jmxPort());
    // The nodes start together with tokens that cannot collide, so none need wait for the others.
    options.add("-Dcassandra.allow_unsafe_join=true");
    options.add("-Dcassandra.skip_wait_for_gossip_to_settle=0");
    options.add("-Dcassandra.ring_delay_ms=1000");
    options.add("-Dcassandra.superuser_setup_delay_ms=200");
    options.add("-Dcassandra.shutdown_announce_in_ms=0");
    if (settings.plugin != null) {
      options.add("-Dcassandra.storage_hook=dev.keywright.plugin.KeywrightHook");
    }
    options.addAll(settings.jvmOptions);
    return options;
  }

  /** Writes a file in the syntax of the Java launcher's {@code @file} argument. */
  private static void writeOptions(Path file, List<String> options) throws IOException {
    Files.write(
        file,
        options.stream()
            .map(option -> '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .toList());
  }

  private static void copyResource(String name, Path target) throws IOException {
    try (InputStream in = Objects.requireNonNull(Blueprint.class.getResourceAsStream(name), name)) {
      Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
