package dev.keywright.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The layout of {@code --help}: a command's own options, then the shared ones under headings. */
final class Usage implements IHelpSectionRenderer {
  private static final List<Map.Entry<String, Class<?>>> SHARED =
      List.of(
          Map.entry("Output", OutputOptions.class),
          Map.entry("Limits", ThresholdOptions.class),
          Map.entry("Connection", ConnectionOptions.class));

  private Usage() {}

  /** Gives a command and those below it this layout. */
  static void applyTo(CommandLine command) {
    UsageMessageSpec usage = command.getCommandSpec().usageMessage();
    usage.abbreviateSynopsis(true).sortOptions(false).descriptionHeading("%n");
    usage.parameterListHeading("%n").optionListHeading("%nOptions:%n");
    usage.commandListHeading("%nCommands:%n");
    usage.sectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, new Usage());
    command.getSubcommands().values().forEach(Usage::applyTo);
  }

  @Override
  public String render(Help help) {
    List<OptionSpec> own = new ArrayList<>(help.commandSpec().options());
    var shared = new StringBuilder();
    for (Map.Entry<String, Class<?>> group : SHARED) {
      for (CommandSpec mixin : help.commandSpec().mixins().values()) {
        if (group.getValue().isInstance(mixin.userObject())) {
          own.removeAll(mixin.options());
          shared.append(help.createHeading("%n" + group.getKey() + ":%n"));
          shared.append(list(mixin.options(), help));
        }
      }
    }
    return list(own, help) + shared;
  }

  private static String list(List<OptionSpec> options, Help help) {
    return help.optionListExcludingGroups(
        options.stream().filter(option -> !option.hidden()).toList());
  }
}
