package dev.keywright.loader.connection;

import dev.keywright.core.failure.InputException;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a node's address as users type it. */
public final class ContactPoints {
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:([\\w.-]+)|\\[([\\w:.%]+)])(?::(\\d{1,9}))?");
  private static final Pattern BARE_IPV6 = Pattern.compile("\\p{XDigit}*(:[\\p{XDigit}.]*){2,7}");
  private static final int HIGHEST_PORT = 65_535;

  private ContactPoints() {}

  /**
   * Reads {@code host}, {@code host:port}, {@code ::1} or {@code [::1]:port}, and looks nothing up.
   *
   * @throws InputException without the text, which may be a URL that holds a password
   */
  public static InetSocketAddress parse(String typed, int defaultPort) {
    String text = typed.strip();
    if (BARE_IPV6.matcher(text).matches()) {
      return InetSocketAddress.createUnresolved(text, port(defaultPort));
    }
    Matcher parts = HOST_AND_PORT.matcher(text);
    if (!parts.matches()) {
      throw new InputException("Write a host as NAME, NAME:PORT or [IPV6]:PORT, and nothing more.");
    }
    return InetSocketAddress.createUnresolved(
        parts.group(1) != null ? parts.group(1) : parts.group(2),
        port(parts.group(3) != null ? Integer.parseInt(parts.group(3)) : defaultPort));
  }

  /** The number, if it is a TCP port. */
  public static int port(int number) {
    if (number < 1 || number > HIGHEST_PORT) {
      throw new InputException(number + " is not a port: use 1 to " + HIGHEST_PORT + ".");
    }
    return number;
  }
}
