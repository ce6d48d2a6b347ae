package dev.keywright.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the shell completion and the man pages from the commands' own help. The build runs it. */
final class Manuals {
  private Manuals() {}

  /** The one argument is the installation's {@code share} folder. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    CommandLine root = Keywright.commandLine();
    Path completions = Files.createDirectories(share.resolve("bash-completion/completions"));
    Files.writeString(completions.resolve("keywright"), completion(root));
    writePages(root, Files.createDirectories(share.resolve("man/man1")));
  }

  /** picocli offers an enum's constants in capitals; the help and the docs use small letters. */
  private static String completion(CommandLine root) {
    return Pattern.compile("(?<=_option_args=)\\([^)]*\\)")
        .matcher(AutoComplete.bash("keywright", root))
        .replaceAll(values -> values.group().toLowerCase(Locale.ROOT));
  }

  private static void writePages(CommandLine command, Path folder) throws IOException {
    Files.writeString(
        folder.resolve(command.getCommandSpec().qualifiedName("-") + ".1"), page(command));
    for (CommandLine subcommand : command.getSubcommands().values()) {
      writePages(subcommand, folder);
    }
  }

  private static String page(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    String name = spec.qualifiedName("-");
    var help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
    var page = new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT) + " 1\n");
    page.append(".SH NAME\n").append(line(name + " - " + summary(spec)));
    page.append(".SH SYNOPSIS\n").append(line(help.synopsis(0)));
    if (!spec.subcommands().isEmpty()) {
      page.append(".SH COMMANDS\n");
      spec.subcommands()
          .values()
          .forEach(sub ->
              page.append(
                  entry(
                      sub.getCommandSpec().qualifiedName("-") + "(1)",
                      summary(sub.getCommandSpec()))));
    }
    page.append(".SH OPTIONS\n");
    spec.args().stream()
        .filter(arg -> !arg.hidden())
        .forEach(arg -> page.append(entry(label(arg), String.join(" ", arg.description()))));
    return page + examples(spec) + ".SH EXIT STATUS\n" + line(ExitCode.MEANINGS);
  }

  /** The indented lines of the help's footer. */
  private static String examples(CommandSpec spec) {
    List<String> commands =
        Stream.of(spec.usageMessage().footer())
            .filter(text -> text.startsWith("  "))
            .map(Manuals::line)
            .toList();
    return commands.isEmpty() ? "" : ".SH EXAMPLES\n.nf\n" + String.join("", commands) + ".fi\n";
  }

  private static String summary(CommandSpec spec) {
    return String.join(" ", spec.usageMessage().description());
  }

  private static String label(ArgSpec arg) {
    return arg instanceof OptionSpec option
        ? String.join(", ", option.names())
            + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
        : arg.paramLabel();
  }

  private static String entry(String term, String text) {
    return ".TP\n.B\n" + line(term) + line(text);
  }

  /** One line of roff that is all text. */
  private static String line(String text) {
    return "\\&"
        + text.strip().replaceAll("(\\s|%n)+", " ").replace("\\", "\\e").replace("-", "\\-")
        + "\n";
  }
}
