package dev.waybill.kafka;

import dev.waybill.transport.spi.TransportUrl;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns a URL's login, {@code tls} and {@code ca} into client properties. */
final class Credentials {
  private static final String PROTOCOL = "security.protocol";
  private static final String MECHANISM = "sasl.mechanism";

  private Credentials() {}

  /**
   * Adds to the properties that the user gave. It never turns off TLS or SASL that they ask for.
   */
  static void apply(TransportUrl url, Map<String, String> properties) {
    String protocol = properties.getOrDefault(PROTOCOL, "").toUpperCase(Locale.ROOT);
    boolean tls =
        url.get(KafkaSettings.TLS) || url.isSet(KafkaSettings.CA) || protocol.contains("SSL");
    Optional<String> password = password(url);
    if (url.user().isPresent() != password.isPresent()) {
      throw new IllegalArgumentException(
          "A SASL login needs both a user and a password, and "
              + url
              + " has only one. Write kafka://USER:PASSWORD@HOST:PORT, or kafka://USER@HOST:PORT?password-env=NAME.");
    }
    if (password.isPresent()) {
      String mechanism = properties.computeIfAbsent(MECHANISM, unset -> "PLAIN").strip();
      properties.put(
          "sasl.jaas.config",
          loginModule(mechanism)
              + " required username="
              + quoted(url.user().orElseThrow())
              + " password="
              + quoted(password.get())
              + ";");
    }
    if (password.isPresent() || protocol.contains("SASL")) {
      properties.put(PROTOCOL, tls ? "SASL_SSL" : "SASL_PLAINTEXT");
    } else if (tls) {
      properties.put(PROTOCOL, "SSL");
    }
    url.find(KafkaSettings.CA)
        .ifPresent(
            ca -> {
              properties.put("ssl.truststore.type", "PEM");
              properties.put("ssl.truststore.location", ca.toString());
              properties.remove("ssl.truststore.password");
            });
  }

  private static Optional<String> password(TransportUrl url) {
    return url.find(KafkaSettings.PASSWORD_ENV)
        .map(
            name ->
                Optional.ofNullable(System.getenv(name))
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                "The environment variable "
                                    + name
                                    + " is not set. "
                                    + url
                                    + " reads its password there, so export it.")))
        .or(url::password);
  }

  private static String loginModule(String mechanism) {
    if (mechanism.equals("PLAIN")) {
      return "org.apache.kafka.common.security.plain.PlainLoginModule";
    }
    if (mechanism.startsWith("SCRAM-")) {
      return "org.apache.kafka.common.security.scram.ScramLoginModule";
    }
    throw new IllegalArgumentException(
        "A user and password in the URL work with sasl.mechanism PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512, not "
            + mechanism
            + ". Put that mechanism's sasl.jaas.config in properties=FILE.");
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }
}
