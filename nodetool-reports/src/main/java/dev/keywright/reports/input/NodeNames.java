package dev.keywright.reports.input;

import dev.keywright.reports.evidence.Reporter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells from a file's path which node it came from. The part nearest the file decides: an IPv4
 * address in a name, {@code HOST_artifacts_DATE} as DataStax's collector writes it, or {@code
 * nodes/HOST} as OpsCenter does. Failing those, the folder above {@code nodetool} or {@code logs},
 * or the file's own name, stands in for the node.
 */
final class NodeNames {
  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final Pattern ADDRESS =
      Pattern.compile("(?<!\\d|\\d\\.)" + OCTET + "(?:\\." + OCTET + "){3}(?!\\.?\\d)");
  private static final Pattern EXTENSIONS =
      Pattern.compile("(?i)(\\.(txt|out|json|ya?ml|gz)){1,3}$");

  private NodeNames() {}

  static Reporter of(String file) {
    List<String> parts = List.of(file.split("[/\\\\]", -1));
    int last = parts.size() - 1;
    for (int i = last; i >= 0; i--) {
      String part = parts.get(i);
      Matcher address = ADDRESS.matcher(part);
      if (address.find()) {
        return new Reporter(address.group(), true);
      } else if (part.contains("_artifacts_")) {
        return new Reporter(part.substring(0, part.indexOf("_artifacts_")), true);
      } else if (i > 0 && i < last && parts.get(i - 1).equals("nodes")) {
        return new Reporter(part, true);
      }
    }
    int folder = Math.max(parts.lastIndexOf("nodetool"), parts.lastIndexOf("logs"));
    if (folder > 0 && folder < last && !parts.get(folder - 1).replace(".", "").isEmpty()) {
      return new Reporter(parts.get(folder - 1), false);
    }
    String name = EXTENSIONS.matcher(parts.get(last)).replaceFirst("");
    boolean namedAfterCommand =
        last > 0
            && Prompt.COMMANDS.contains(name)
            && !parts.get(last - 1).replace(".", "").isEmpty();
    return new Reporter(namedAfterCommand ? parts.get(last - 1) : name, false);
  }
}
