package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "sandbox",
    description = "Start, inspect or stop a local cluster.",
    synopsisSubcommandLabel = "(start | status | stop)",
    subcommands = {
      SandboxCommand.Start.class,
      SandboxCommand.Status.class,
      SandboxCommand.Stop.class
    })
final class SandboxCommand {
  /** Acts on the sandbox in a folder, then shows its state. */
  abstract static class Action implements Callable<Integer> {
    @Option(
        names = "--dir",
        paramLabel = "DIR",
        description = "The sandbox's folder. Default: ~/.keywright/sandbox.")
    Path directory = Path.of(System.getProperty("user.home"), ".keywright", "sandbox");

    @Mixin final OutputOptions output = new OutputOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
      return output.write(() -> {
        act();
        return SandboxReport.of(directory);
      });
    }

    abstract void act() throws InterruptedException;
  }

  @Command(
      name = "start",
      description = "Start Cassandra nodes on loopback addresses, or restart a stopped sandbox.")
  static final class Start extends Action {
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    @Spec
    private CommandSpec command;

    @Option(names = "--nodes", paramLabel = "N", description = "From 1 to 6. Default: 1.")
    private @Nullable Integer nodes;

    @Option(
        names = "--partitioner",
        paramLabel = "NAME",
        description = "murmur3 (default), random or ordered.")
    private @Nullable String partitioner;

    @Option(names = "--tokens", paramLabel = "N", description = "Tokens a node. Default: 16.")
    private @Nullable Integer tokens;

    @Option(
        names = "--java",
        paramLabel = "DIR",
        description =
            "The JDK that runs Cassandra. Default: $KEYWRIGHT_SANDBOX_JAVA, else this one.")
    private @Nullable Path java;

    @Option(names = "--no-plugin", description = "Leave Keywright's plugin out of the nodes.")
    private boolean noPlugin;

    @Override
    void act() throws InterruptedException {
      SandboxBuilder builder = Sandbox.builder(Installation.cassandra());
      Optional.ofNullable(nodes).ifPresent(builder::nodes);
      Optional.ofNullable(partitioner).map(Start::partitioner).ifPresent(builder::partitioner);
      Optional.ofNullable(tokens).ifPresent(builder::tokensPerNode);
      Optional.ofNullable(java).ifPresent(builder::java);
      if (!noPlugin) {
        builder.everyNode(node -> node.plugin(Installation.pluginJar()));
      }
      Progress.Task starting = TerminalProgress.of(command).start("Starting Cassandra", 0);
      try (starting) {
        builder.startIn(directory);
      }
    }

    private static dev.keywright.sandbox.Partitioner partitioner(String name) {
      return Partitioner.named(name)
          .map(known -> dev.keywright.sandbox.Partitioner.valueOf(known.name()))
          .orElseThrow(() ->
              new InputException(
                  "--partitioner: '" + name + "' is not murmur3, random or ordered"));
    }
  }

  @Command(name = "status", description = "Show the sandbox's nodes and whether they are running.")
  static final class Status extends Action {
    @Override
    void act() {}
  }

  @Command(name = "stop", description = "Stop the nodes that start began. Their data stays.")
  static final class Stop extends Action {
    @Override
    void act() throws InterruptedException {
      Optional<Sandbox> sandbox = Sandbox.find(directory);
      if (sandbox.isPresent()) {
        sandbox.get().stop();
      }
    }
  }
}
