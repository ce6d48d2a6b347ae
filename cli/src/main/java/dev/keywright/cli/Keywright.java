package dev.keywright.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
    name = "keywright",
    description =
        "Designs Cassandra primary keys from queries, proves them on a real cluster, and finds the partitions that are too big or too hot.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"%nExit codes: " + ExitCode.MEANINGS, "%nNew here? Run: keywright demo"},
    versionProvider = Installation.Version.class)
public final class Keywright {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          DesignCommand.class,
          ReviewCommand.class,
          LoadCommand.class,
          MeasureCommand.class,
          WatchCommand.class,
          ReportCommand.class,
          RekeyCommand.class,
          DiffCommand.class,
          SandboxCommand.class,
          PluginCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a failure.")
  boolean debug;

  private Keywright() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    // picocli would load the classes of every type that it can convert.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Interruption.exitWith(() -> run(writer(FileDescriptor.out), writer(FileDescriptor.err), args));
  }

  /** Runs one command in this process and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    String[] words = withHelpAsOption(args);
    int code = commandLine(words).setOut(out).setErr(err).execute(words);
    out.flush();
    err.flush();
    return code;
  }

  /** The parser for these arguments. It knows only the command that they name, to start quickly. */
  static CommandLine commandLine(String... args) {
    var root = new Keywright();
    var commandLine = new CommandLine(root);
    String first = args.length == 0 ? "" : args[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> command.getSimpleName().equalsIgnoreCase(first + "Command"))
            .toList();
    if (!first.equals("--version")) {
      (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
    }
    Usage.applyTo(commandLine);
    var boundary = new ErrorBoundary(() -> root.debug);
    return commandLine
        .registerConverter(Duration.class, new Units.Time())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(boundary)
        .setExecutionStrategy(boundary);
  }

  /** {@code help load} means {@code load --help}. */
  private static String[] withHelpAsOption(String[] args) {
    return args.length > 0 && args[0].equals("help")
        ? Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new)
        : args;
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
  }
}
