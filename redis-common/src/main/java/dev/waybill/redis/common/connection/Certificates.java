package dev.waybill.redis.common.connection;

import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportUrl;
import io.lettuce.core.SslOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;

/** Reads the files that a URL names for TLS. */
final class Certificates {
  private Certificates() {}

  /** Throws {@link IllegalArgumentException} for a file that is missing or holds something else. */
  static SslOptions of(TransportUrl url) {
    SslOptions.Builder builder = SslOptions.builder().jdkSslProvider();
    if (url.isSet(ConnectionSettings.CA)) {
      builder.trustManager(readable(url, ConnectionSettings.CA));
      check(builder, "ca=" + url.get(ConnectionSettings.CA) + " is not a PEM certificate.");
    }
    if (url.isSet(ConnectionSettings.CLIENT_CERT)) {
      File certificate = readable(url, ConnectionSettings.CLIENT_CERT);
      File key = readable(url, ConnectionSettings.CLIENT_KEY);
      builder.keyManager(certificate, key, null);
      check(
          builder,
          certificate
              + " and "
              + key
              + " are not a PEM certificate and its unencrypted PKCS#8 key.");
    }
    return builder.build();
  }

  private static File readable(TransportUrl url, Setting<Path> setting) {
    Path file = url.get(setting);
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IllegalArgumentException(
          "Cannot read " + setting.name() + "=" + file + ". Check the path and its permissions.");
    }
    return file.toFile();
  }

  private static void check(SslOptions.Builder builder, String otherwise) {
    try {
      builder.build().createSslContextBuilder();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new IllegalArgumentException(otherwise, e);
    }
  }
}
