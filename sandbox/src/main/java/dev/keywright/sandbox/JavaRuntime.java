package dev.keywright.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDK that can run Cassandra. */
record JavaRuntime(Path binary, int version) {
  private static final String VARIABLE = "KEYWRIGHT_SANDBOX_JAVA";
  private static final int OLDEST = 11;
  private static final int NEWEST = 25;
  private static final String FIX =
      "Install JDK 17, 21 or 25 and name its folder with --java DIR or " + VARIABLE + "=DIR.";

  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.module",
          "java.base/java.lang.reflect",
          "java.base/java.math",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.loader",
          "java.base/jdk.internal.math",
          "java.base/jdk.internal.misc",
          "java.base/jdk.internal.module",
          "java.base/jdk.internal.ref",
          "java.base/jdk.internal.reflect",
          "java.base/jdk.internal.util.jar",
          "java.base/sun.nio.ch",
          "java.management/com.sun.jmx.remote.security",
          "java.management.rmi/com.sun.jmx.remote.internal.rmi",
          "java.rmi/sun.rmi.registry",
          "java.rmi/sun.rmi.server",
          "java.sql/java.sql",
          "jdk.management/com.sun.management.internal");

  /** The JDK that the caller names, else the one that the environment names, else this one. */
  static JavaRuntime choose(@Nullable Path named) {
    String variable = System.getenv(VARIABLE);
    JavaRuntime runtime;
    if (named != null) {
      runtime = inspect(named);
    } else if (variable != null && !variable.isBlank()) {
      runtime = inspect(Path.of(variable));
    } else {
      Path binary = Path.of(System.getProperty("java.home"), "bin", "java");
      runtime = new JavaRuntime(binary, Runtime.version().feature());
    }
    if (runtime.version < OLDEST || runtime.version > NEWEST) {
      throw SandboxException.badRequest(
          "Cassandra does not run on Java %s (%s). %s"
              .formatted(runtime.version, runtime.binary, FIX));
    }
    return runtime;
  }

  /** The options that Cassandra and its tools need on this JDK. */
  List<String> options() {
    List<String> options = new ArrayList<>();
    OPENED_PACKAGES.forEach(name -> options.add("--add-opens=" + name + "=ALL-UNNAMED"));
    if (version > 17) {
      options.remove("--add-opens=java.base/jdk.internal.util.jar=ALL-UNNAMED");
      options.addAll(
          hasSecurityManager()
              ? List.of("-Djava.security.manager=allow")
              : List.of(
                  "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
    }
    return options;
  }

  boolean hasSecurityManager() {
    return version < 24;
  }

  private static JavaRuntime inspect(Path named) {
    Path binary = (Files.isDirectory(named) ? named.resolve("bin/java") : named).toAbsolutePath();
    try {
      Process process =
          new ProcessBuilder(binary.toString(), "-version").redirectErrorStream(true).start();
      process.getOutputStream().close();
      String banner = new String(process.getInputStream().readNBytes(4096), UTF_8);
      Matcher version = Pattern.compile("version \"(?:1\\.)?(\\d{1,4})").matcher(banner);
      if (!version.find()) {
        throw SandboxException.badRequest(binary + " is not a Java launcher. " + FIX);
      }
      return new JavaRuntime(binary, Integer.parseInt(version.group(1)));
    } catch (IOException e) {
      throw SandboxException.badRequest(binary + " is missing or cannot be run. " + FIX);
    }
  }
}
