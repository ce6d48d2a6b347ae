package dev.keywright.loader.connection;

import dev.keywright.core.failure.InputException;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.util.Locale;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The certificates for a TLS connection. A file named {@code .jks}, {@code .p12}, {@code .pfx},
 * {@code keystore} or {@code truststore} is a Java key store, and any other is PEM.
 *
 * @param authority whom to trust; null for the JDK's own list
 * @param certificate the client's, for mutual TLS
 * @param key the client's, as unencrypted PKCS #8; null where the certificate's file holds it
 */
public record TlsFiles(
    @Nullable Path authority, @Nullable Path certificate, @Nullable Path key, Check check) {

  /** What to check of a node's certificate. */
  public enum Check {
    ALL,
    /** Who signed it, but not the host that it names. */
    AUTHORITY,
    NOTHING
  }

  /** Loads the files; {@code passwords} is asked for that of each key store. */
  public Tls load(Function<Path, String> passwords) throws IOException {
    SslContextBuilder builder = SslContextBuilder.forClient().sslProvider(SslProvider.JDK);
    if (check == Check.NOTHING) {
      builder.trustManager(InsecureTrustManagerFactory.INSTANCE);
    } else if (authority != null) {
      trust(builder, existing(authority), passwords);
    }
    if (certificate != null) {
      identify(
          builder, existing(certificate), existing(key != null ? key : certificate), passwords);
    } else if (key != null) {
      throw new InputException("A client key needs its certificate: give --client-cert too.");
    }
    return new Tls(((JdkSslContext) builder.build()).context(), check == Check.ALL);
  }

  private static void trust(
      SslContextBuilder builder, Path file, Function<Path, String> passwords) {
    try {
      if (isStore(file)) {
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(file.toFile(), passwords.apply(file).toCharArray()));
        builder.trustManager(trust);
      } else {
        builder.trustManager(file.toFile());
      }
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw unreadable(file, "a PEM certificate", e);
    }
  }

  private static void identify(
      SslContextBuilder builder, Path file, Path keyFile, Function<Path, String> passwords) {
    try {
      if (isStore(file)) {
        char[] password = passwords.apply(file).toCharArray();
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), password), password);
        builder.keyManager(keys);
      } else {
        builder.keyManager(file.toFile(), keyFile.toFile());
      }
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw String.valueOf(e.getMessage()).contains("private key")
          ? unreadable(
              keyFile, "an unencrypted PKCS #8 key (openssl pkcs8 -topk8 -nocrypt makes one)", e)
          : unreadable(file, "a PEM certificate", e);
    }
  }

  private static boolean isStore(Path file) {
    return file.toString()
        .toLowerCase(Locale.ROOT)
        .matches(".*(\\.(jks|p12|pfx)|(key|trust)store)");
  }

  private static Path existing(Path file) throws NoSuchFileException {
    if (!Files.exists(file)) {
      throw new NoSuchFileException(file.toString());
    }
    return file;
  }

  private static InputException unreadable(Path file, String pem, Exception cause) {
    boolean locked =
        cause instanceof UnrecoverableKeyException
            || cause.getCause() instanceof UnrecoverableKeyException;
    String expected = isStore(file) ? "a JKS or PKCS #12 key store" : pem;
    return new InputException(
        file
            + (locked
                ? ": the key store's password is wrong."
                : ": cannot read " + expected + " from it."),
        cause);
  }
}
