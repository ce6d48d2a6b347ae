package dev.keywright.cli;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "plugin", description = "Show where the node plugin is and how to install it.")
final class PluginCommand implements Callable<Integer> {
  private static final String JVM_OPTION =
      "-Dcassandra.storage_hook=dev.keywright.plugin.KeywrightHook";

  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return output.write(() -> new Instructions(Installation.pluginJar().toRealPath()));
  }

  private record Instructions(Path jar) implements Report {
    @Override
    public Document document() {
      String quoted = "'" + jar.toString().replace("'", "'\\''") + "'";
      String onPackage =
          """
          sudo cp %s /usr/share/cassandra/lib/
          echo '%s' |
            sudo tee -a /etc/cassandra/jvm-server.options
          """
              .formatted(quoted, JVM_OPTION);
      String onDocker =
          """
          docker run \\
            -v %s:/opt/cassandra/lib/keywright-plugin.jar:ro \\
            -e JVM_EXTRA_OPTS=%s \\
            cassandra:5.0
          """
              .formatted(quoted, JVM_OPTION);
      return new Document(
          "Keywright plugin",
          "For Cassandra 4.1 and 5.0, on Java 11 and later.",
          List.of(
              new Block.Code("text", jar.toString()),
              new Block.Section(
                  "Package install",
                  new Block.Paragraph("On each node, run this and restart Cassandra:"),
                  new Block.Code("sh", onPackage),
                  new Block.Note(
                      "The options file is in /etc/cassandra/conf with the RPM; a tarball has its own lib and conf.")),
              new Block.Section("Docker image", new Block.Code("sh", onDocker)),
              new Block.Section(
                  "Check", new Block.Code("cql", "SELECT * FROM keywright.status;"))));
    }

    @Override
    public JsonObject json() {
      return new JsonObject().put("jar", jar.toString()).put("jvmOption", JVM_OPTION);
    }

    @Override
    public List<Finding> findings() {
      return List.of();
    }

    @Override
    public Report redacted(Redaction redaction) {
      return this;
    }
  }
}
