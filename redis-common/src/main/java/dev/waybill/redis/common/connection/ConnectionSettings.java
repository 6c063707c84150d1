package dev.waybill.redis.common.connection;

import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportUrl;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The parts of a URL that say how to reach Redis. */
public final class ConnectionSettings {
  public static final Setting<Boolean> TLS =
      Setting.flag("tls", "Encrypt, and verify the server's certificate and host name.");
  public static final Setting<Path> CA =
      Setting.path("ca", "PEM certificates to trust in place of Java's own.");
  public static final Setting<Path> CLIENT_CERT =
      Setting.path("client-cert", "A PEM certificate, for a server that asks clients for one.");
  static final Setting<Path> CLIENT_KEY =
      Setting.path("client-key", "That certificate's private key, as unencrypted PKCS#8 PEM.");
  public static final Setting<String> PASSWORD_ENV =
      Setting.text("password-env", "The environment variable that holds the password.");
  public static final Setting<String> SENTINEL =
      Setting.text("sentinel", "The URL's hosts are Sentinels, and this is the master's name.");
  static final Setting<String> SENTINEL_PASSWORD_ENV =
      Setting.text(
          "sentinel-password-env",
          "The environment variable that holds the Sentinels' password, if it is not the master's.");
  public static final Setting<Boolean> CLUSTER =
      Setting.flag("cluster", "The URL's hosts are nodes of a Redis Cluster.");

  public static final List<Setting<?>> ALL =
      List.of(
          TLS, CA, CLIENT_CERT, CLIENT_KEY, PASSWORD_ENV, SENTINEL, SENTINEL_PASSWORD_ENV, CLUSTER);

  private static final int REDIS_PORT = 6379;
  private static final int SENTINEL_PORT = 26379;

  private ConnectionSettings() {}

  /** Throws {@link IllegalArgumentException} if parts of the URL contradict each other. */
  public static void check(TransportUrl url) {
    boolean sentinel = url.isSet(SENTINEL);
    boolean cluster = url.get(CLUSTER);
    refuseIf(sentinel && cluster, url, "has both sentinel and cluster=true. Keep one.");
    refuseIf(
        url.hosts().size() > 1 && !sentinel && !cluster,
        url,
        "names several servers. Add cluster=true or sentinel=MASTER, or name one.");
    refuseIf(
        !url.path().matches("\\d{0,9}"),
        url,
        "has a path that is no database number. Write /0 or nothing; the topic is given apart.");
    refuseIf(cluster && database(url) != 0, url, "names a database, but a cluster has only 0.");
    refuseIf(
        (url.isSet(CA) || url.isSet(CLIENT_CERT)) && !url.get(TLS),
        url,
        "names a certificate but would connect in plain text. Add tls=true.");
    refuseIf(
        url.isSet(CLIENT_CERT) != url.isSet(CLIENT_KEY),
        url,
        "has only one of client-cert and client-key. Give both.");
    refuseIf(
        url.password().isPresent() && url.isSet(PASSWORD_ENV),
        url,
        "has both a password and password-env. Keep one.");
    refuseIf(
        url.isSet(SENTINEL_PASSWORD_ENV) && !sentinel,
        url,
        "has sentinel-password-env but no Sentinel. Add sentinel=MASTER.");
  }

  static List<Node> nodes(TransportUrl url) {
    refuseIf(
        url.hosts().isEmpty(), url, "names no server. Write " + url.scheme() + "://HOST:PORT.");
    int usualPort = url.isSet(SENTINEL) ? SENTINEL_PORT : REDIS_PORT;
    return url.hosts().stream()
        .map(host -> new Node(host.name(), host.port().orElse(usualPort)))
        .toList();
  }

  static Login login(TransportUrl url) {
    Optional<String> password =
        url.password().or(() -> fromEnvironment(url, PASSWORD_ENV)).filter(text -> !text.isEmpty());
    // Lettuce would log in as the default user, and say nothing.
    if (url.user().isPresent() && password.isEmpty()) {
      throw new IllegalArgumentException(
          "The URL has a user and no password. Write USER:PASSWORD@HOST or :PASSWORD@HOST, or add"
              + " password-env=NAME.");
    }
    return new Login(url.user(), password, database(url));
  }

  static Login sentinelLogin(TransportUrl url) {
    return fromEnvironment(url, SENTINEL_PASSWORD_ENV)
        .map(password -> new Login(Optional.empty(), Optional.of(password), 0))
        .orElseGet(() -> login(url).withoutDatabase());
  }

  private static int database(TransportUrl url) {
    return url.path().isEmpty() ? 0 : Integer.parseInt(url.path());
  }

  private static Optional<String> fromEnvironment(TransportUrl url, Setting<String> setting) {
    return url.find(setting)
        .map(
            name -> {
              String value = System.getenv().getOrDefault(name, "");
              // The name is left out, in case somebody wrote the password itself there.
              refuseIf(
                  value.isEmpty(),
                  url,
                  "has a "
                      + setting.name()
                      + " that names an environment variable which is empty or not set. Set it.");
              return value;
            });
  }

  private static void refuseIf(boolean wrong, TransportUrl url, String complaint) {
    if (wrong) {
      throw new IllegalArgumentException(url + " " + complaint);
    }
  }
}
