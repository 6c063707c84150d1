package dev.waybill.brokers.local;

import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.ServerConfig;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a local broker demands of its clients. On Kafka, a user and password mean SASL/PLAIN. */
public final class Security {
  public static final Security NONE = new Security(null, null, Tls.OFF);

  private enum Tls {
    OFF,
    RIGHT_HOST,
    WRONG_HOST
  }

  private final @Nullable String user;
  private final @Nullable String password;
  private final Tls tls;

  private Security(@Nullable String user, @Nullable String password, Tls tls) {
    this.user = user;
    this.password = password;
    this.tls = tls;
  }

  /** A password for the user named "default". */
  public static Security password(String password) {
    return new Security(null, password, Tls.OFF);
  }

  /** The only user. On Redis it is an ACL user, and the default user is off. */
  public static Security user(String user, String password) {
    return new Security(user, password, Tls.OFF);
  }

  /** The PEM file of the authority that signs every local broker's certificate. */
  public static Path ca() {
    return Certificates.get().authority();
  }

  /** Adds TLS, with a certificate for localhost and 127.0.0.1. */
  public Security withTls() {
    return new Security(user, password, Tls.RIGHT_HOST);
  }

  /** Adds TLS, with a properly signed certificate that names another host. */
  public Security withTlsForWrongHost() {
    return new Security(user, password, Tls.WRONG_HOST);
  }

  /** Sentinel uses TLS if its servers do, but takes no password. */
  Security withoutPassword() {
    return new Security(null, null, tls);
  }

  RedisAccess redisAccess() {
    return new RedisAccess(
        user,
        password,
        0,
        encrypted(),
        encrypted() ? ca() : null,
        tls == Tls.WRONG_HOST ? Certificates.OTHER_HOST : null);
  }

  Map<String, String> redisConfig(int port) {
    Map<String, String> config = new LinkedHashMap<>();
    config.put("port", encrypted() ? "0" : Integer.toString(port));
    if (encrypted()) {
      String identity = ServerConfig.quoted(identity());
      config.putAll(
          Map.of(
              "tls-port",
              Integer.toString(port),
              "tls-cert-file",
              identity,
              "tls-key-file",
              identity,
              "tls-ca-cert-file",
              ServerConfig.quoted(ca().toString()),
              "tls-auth-clients",
              "no",
              "tls-replication",
              "yes",
              "tls-cluster",
              "yes"));
    }
    if (password != null) {
      config.put("masterauth", ServerConfig.quoted(password));
      if (user == null) {
        config.put("requirepass", ServerConfig.quoted(password));
      } else {
        config.put("masteruser", user);
        config.put("user default", "off");
        config.put("user " + user, "on ~* &* +@all " + ServerConfig.quoted(">" + password));
      }
    }
    return config;
  }

  String kafkaProtocol() {
    return (password == null ? "" : "SASL_") + (encrypted() ? "SSL" : "PLAINTEXT");
  }

  /** Settings for the listeners that speak {@link #kafkaProtocol}. */
  Map<String, String> kafkaConfig(List<String> listeners) {
    Map<String, String> config = new HashMap<>();
    if (encrypted()) {
      config.putAll(Map.of("ssl.keystore.type", "PEM", "ssl.keystore.location", identity()));
    }
    if (password != null) {
      config.put("sasl.enabled.mechanisms", "PLAIN");
      for (String listener : listeners) {
        config.put(
            "listener.name." + listener.toLowerCase(Locale.ROOT) + ".plain.sasl.jaas.config",
            plainLogin("user_" + userName() + "=" + ServerConfig.quoted(password)));
      }
    }
    return config;
  }

  Map<String, String> kafkaClientProperties() {
    Map<String, String> properties = new HashMap<>();
    if (encrypted() || password != null) {
      properties.put("security.protocol", kafkaProtocol());
    }
    if (encrypted()) {
      properties.putAll(
          Map.of("ssl.truststore.type", "PEM", "ssl.truststore.location", ca().toString()));
    }
    if (tls == Tls.WRONG_HOST) {
      properties.put("ssl.endpoint.identification.algorithm", "");
    }
    if (password != null) {
      properties.put("sasl.mechanism", "PLAIN");
      properties.put(
          "sasl.jaas.config",
          plainLogin(
              "username="
                  + ServerConfig.quoted(userName())
                  + " password="
                  + ServerConfig.quoted(password)));
    }
    return properties;
  }

  private boolean encrypted() {
    return tls != Tls.OFF;
  }

  private String identity() {
    return Certificates.get().identity(tls == Tls.RIGHT_HOST).toString();
  }

  private String userName() {
    return user == null ? "default" : user;
  }

  private static String plainLogin(String options) {
    return "org.apache.kafka.common.security.plain.PlainLoginModule required " + options + ";";
  }
}
