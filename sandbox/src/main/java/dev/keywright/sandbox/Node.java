package dev.keywright.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Cassandra node of a {@link Sandbox}. */
public final class Node {
  private static final Duration START_TIME = Duration.ofMinutes(3);

  private final NodeFolder folder;
  private final Endpoint endpoint;
  private final boolean tethered;
  private volatile @Nullable NodeProcess process;
  private volatile boolean paused;
  private long logStart;

  Node(NodeFolder folder, boolean tethered) {
    this.folder = folder;
    this.endpoint = folder.endpoint();
    this.tethered = tethered;
    this.process = NodeProcess.find(folder).orElse(null);
  }

  /** The loopback address on which the node serves both CQL and JMX. */
  public String address() {
    return endpoint.address();
  }

  /** The CQL port. */
  public int port() {
    return endpoint.port();
  }

  public int jmxPort() {
    return endpoint.jmxPort();
  }

  /** The address and CQL port, as the driver takes them. */
  public InetSocketAddress contactPoint() {
    return new InetSocketAddress(address(), port());
  }

  /** The folder that holds the keyspaces. */
  public Path dataDir() {
    return folder.data();
  }

  public Path logFile() {
    return folder.log();
  }

  public boolean hasPlugin() {
    return folder.hasPlugin();
  }

  /** Whether the node's process exists, paused or not. */
  public boolean isRunning() {
    NodeProcess current = process;
    return current != null && current.isAlive();
  }

  /** The id of the node's latest process. */
  public long pid() {
    return launched().pid();
  }

  /** Ends the node at once, as a crash would. */
  public void kill() {
    NodeProcess current = process;
    if (current != null) {
      current.kill();
    }
  }

  /** Freezes the node: its connections stay open and nothing answers. */
  public void pause() throws InterruptedException {
    launched().signal("STOP");
    paused = true;
  }

  public void resume() throws InterruptedException {
    launched().signal("CONT");
    paused = false;
  }

  /** Writes memtables to SSTables; with no tables named, those of the whole keyspace. */
  public void flush(String keyspace, String... tables) {
    jmx().flush(keyspace, tables);
  }

  /** Runs a major compaction; with no tables named, of the whole keyspace. Does not flush. */
  public void compact(String keyspace, String... tables) {
    jmx().compact(keyspace, tables);
  }

  /** Runs nodetool against this node and returns what it prints. */
  public String nodetool(String... arguments) throws InterruptedException {
    List<String> all = new ArrayList<>(List.of("-h", address(), "-p", Integer.toString(jmxPort())));
    all.addAll(List.of(arguments));
    return tool("NodeTool", all.toArray(String[]::new));
  }

  /**
   * Runs a class of {@code org.apache.cassandra.tools}, such as {@code SSTablePartitions}, with
   * this node's jars and configuration, and returns what it prints.
   */
  public String tool(String name, String... arguments) throws InterruptedException {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(folder.java(), "@" + folder.commonOptions()));
    command.addAll(List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.add("-Duser.home=" + folder.root());
    command.add("org.apache.cassandra.tools." + name);
    command.addAll(List.of(arguments));
    try {
      Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
      tool.getOutputStream().close();
      String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
      if (tool.waitFor() != 0) {
        throw SandboxException.failure(name + " failed: " + output.strip());
      }
      return output;
    } catch (IOException e) {
      throw SandboxException.failure("cannot run " + name, e);
    }
  }

  Endpoint endpoint() {
    return endpoint;
  }

  NodeJmx jmx() {
    return new NodeJmx(endpoint);
  }

  boolean isResponsive() {
    return isRunning() && !paused;
  }

  void launch() {
    logStart = logFile().toFile().length();
    paused = false;
    try {
      process = NodeProcess.launch(folder, tethered);
    } catch (IOException e) {
      throw SandboxException.failure("cannot start a node in " + folder.root(), e);
    }
  }

  /** Reads the node's own log, since whatever answers on its port could be another server. */
  void awaitStartup() throws InterruptedException {
    Poll.until(START_TIME, () -> !isRunning() || hasStarted());
    if (!isRunning() || !hasStarted()) {
      String outcome = isRunning() ? "was not ready after 3 minutes" : "stopped while starting";
      String place = tethered ? "" : " Its log is " + logFile() + ".";
      throw SandboxException.failure(
          "Cassandra on %s:%s %s: %s.%s".formatted(address(), port(), outcome, lastWords(), place));
    }
  }

  void terminate() {
    NodeProcess current = process;
    if (current != null) {
      current.terminate();
    }
  }

  private boolean hasStarted() {
    return log().contains("Startup complete");
  }

  /** The last line of the log that is not part of a stack trace, preferring one about an error. */
  private String lastWords() {
    List<String> lines = log().lines().filter(line -> line.matches("\\S.*")).toList();
    return lines.stream()
        .filter(line ->
            line.matches(
                "(ERROR|Error: (?!A fatal|Could not create)|Caused by|Unrecognized|\\S*Exception).*"))
        .reduce((_, later) -> later)
        .orElse(lines.isEmpty() ? "it logged nothing" : lines.getLast());
  }

  private String log() {
    try (InputStream in = Files.newInputStream(logFile())) {
      in.skipNBytes(logStart);
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw SandboxException.failure("cannot read " + logFile(), e);
    }
  }

  private NodeProcess launched() {
    NodeProcess current = process;
    if (current == null) {
      throw SandboxException.badRequest("the node in " + folder.root() + " is not running");
    }
    return current;
  }
}
