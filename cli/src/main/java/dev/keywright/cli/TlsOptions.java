package dev.keywright.cli;

import dev.keywright.loader.connection.Tls;
import dev.keywright.loader.connection.TlsFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that encrypt a connection. */
final class TlsOptions {
  @Option(names = "--tls", description = "Connect with TLS. Each certificate option implies it.")
  boolean tls;

  @Option(
      names = "--ca-cert",
      paramLabel = "FILE",
      description = "Whom to trust: PEM, .jks or .p12. Default: the JDK's list.")
  @Nullable Path authority;

  @Option(
      names = "--client-cert",
      paramLabel = "FILE",
      description = "Your certificate for mutual TLS: PEM, .jks or .p12.")
  @Nullable Path certificate;

  @Option(names = "--client-key", paramLabel = "FILE", description = "Its PEM private key.")
  @Nullable Path key;

  @Option(
      names = "--no-hostname-check",
      description = "Accept a trusted certificate that names another host.")
  boolean anyHost;

  /** Whether an option names a certificate or says how to check one. */
  boolean detailed() {
    return authority != null || certificate != null || key != null || anyHost;
  }

  /** Loads what the options name, and from {@code fallback} what they leave out. */
  Tls load(TlsFiles fallback) throws IOException {
    TlsFiles.Check check = authority != null ? TlsFiles.Check.ALL : fallback.check();
    var files =
        new TlsFiles(
            authority != null ? authority : fallback.authority(),
            certificate != null ? certificate : fallback.certificate(),
            certificate != null || key != null ? key : fallback.key(),
            anyHost && check == TlsFiles.Check.ALL ? TlsFiles.Check.AUTHORITY : check);
    return files.load(store ->
        Passwords.ofStore(
            store,
            store.equals(files.certificate())
                ? "KEYWRIGHT_KEYSTORE_PASSWORD"
                : "KEYWRIGHT_TRUSTSTORE_PASSWORD"));
  }
}
