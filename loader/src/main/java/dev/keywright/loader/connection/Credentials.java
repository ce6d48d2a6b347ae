package dev.keywright.loader.connection;

/** A role's name and password. */
public record Credentials(String username, String password) {
  /** Leaves the password out, so that no log or message can hold it. */
  @Override
  public String toString() {
    return "Credentials[" + username + "]";
  }
}
