package dev.keywright.cli;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;

/** The state of a sandbox. It lives here because only this module sees both sandbox and reports. */
record SandboxReport(Path directory, List<Node> nodes) implements Report {
  static SandboxReport of(Path directory) {
    return new SandboxReport(
        directory.toAbsolutePath().normalize(),
        Sandbox.find(directory).map(Sandbox::nodes).orElse(List.of()));
  }

  @Override
  public Document document() {
    Block advice = new Block.Paragraph(advice());
    List<String> headings = List.of("Address", "CQL port", "JMX port", "State", "Plugin");
    Block grid = new Grid(headings, nodes.stream().map(SandboxReport::row).toList());
    return new Document(
        "Sandbox", directory.toString(), nodes.isEmpty() ? List.of(advice) : List.of(grid, advice));
  }

  @Override
  public JsonObject json() {
    return new JsonObject()
        .put("directory", directory.toString())
        .put("running", !nodes.isEmpty() && nodes.stream().allMatch(Node::isRunning))
        .put("datacenter", Sandbox.DATACENTER)
        .list("nodes", nodes, SandboxReport::entry);
  }

  @Override
  public List<Finding> findings() {
    return List.of();
  }

  @Override
  public Report redacted(Redaction redaction) {
    return this;
  }

  private String advice() {
    List<Node> running = nodes.stream().filter(Node::isRunning).toList();
    if (nodes.isEmpty()) {
      return "There is no sandbox in this folder. `keywright sandbox start` makes one.";
    } else if (running.isEmpty()) {
      return "Stopped. Start it again to use its data, or delete the folder.";
    } else if (running.size() < nodes.size()) {
      return "Some nodes are down: see their `logs/system.log`, then stop and start the sandbox.";
    }
    return "Connect with `--host %s --port %s --jmx-port %s`."
        .formatted(
            running.getFirst().address(), running.getFirst().port(), running.getFirst().jmxPort());
  }

  private static List<Cell> row(Node node) {
    return List.of(
        Cell.code(node.address()),
        Cell.code(Integer.toString(node.port())),
        Cell.code(Integer.toString(node.jmxPort())),
        Cell.text(node.isRunning() ? "running, pid " + node.pid() : "stopped"),
        Cell.text(node.hasPlugin() ? "yes" : "no"));
  }

  private static JsonObject entry(Node node) {
    boolean running = node.isRunning();
    return new JsonObject()
        .put("address", node.address())
        .put("port", node.port())
        .put("jmxPort", node.jmxPort())
        .put("dataDir", node.dataDir().toString())
        .put("logFile", node.logFile().toString())
        .put("plugin", node.hasPlugin())
        .put("running", running)
        .put("pid", running ? node.pid() : null);
  }
}
