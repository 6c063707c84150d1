package dev.waybill.cli;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.Broker;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.external.ExternalBrokers;
import dev.waybill.kafka.ClientProperties;
import dev.waybill.redis.common.connection.ConnectionSettings;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportProvider.Server;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A server of the user's, as an option names it. Its settings are those of a transport URL. */
final class ServerUrl {
  private static final String SEPARATOR = "://";
  private static final int REDIS_PORT = 6379;
  private static final int KAFKA_PORT = 9092;

  private final String rest;
  private final TransportUrl url;

  private ServerUrl(String scheme, String rest) {
    String text = scheme + SEPARATOR + rest;
    this.rest = rest;
    this.url = TransportUrl.parse(text, Transports.provider(text));
    if (url.hosts().isEmpty()) {
      throw new IllegalArgumentException(url + " names no server. Add HOST:PORT.");
    }
  }

  /** Checks the text and connects to nothing. With no scheme, the server is of the usual kind. */
  static ServerUrl parse(String text, Server usual) {
    if (!text.contains(SEPARATOR)) {
      return parse((usual == Server.KAFKA ? "kafka" : "redis") + SEPARATOR + text, usual);
    }
    String scheme = TransportUrl.schemeOf(text);
    String rest = text.substring(text.indexOf(SEPARATOR) + SEPARATOR.length());
    // Pub/Sub takes the settings that every Redis profile does.
    return switch (scheme) {
      case "kafka" -> new ServerUrl(scheme, rest);
      case "redis", "valkey", "redis-pubsub", "redis-list", "redis-streams" ->
          new ServerUrl("redis-pubsub", rest);
      case "rediss", "valkeys" ->
          new ServerUrl("redis-pubsub", rest + (rest.contains("?") ? "&" : "?") + "tls=true");
      default ->
          throw new IllegalArgumentException(
              scheme + ":// is no kind of server. Write redis://, rediss:// or kafka://.");
    };
  }

  Server server() {
    return url.scheme().equals("kafka") ? Server.KAFKA : Server.REDIS;
  }

  /** What follows the scheme, with the password. */
  String rest() {
    return rest;
  }

  Broker connect() {
    return server() == Server.KAFKA ? kafka().get() : redis().get();
  }

  /** Checks now what can be checked, and connects when asked. */
  Supplier<RedisBroker> redis() {
    ConnectionSettings.check(url);
    if (url.isSet(ConnectionSettings.SENTINEL)
        || url.get(ConnectionSettings.CLUSTER)
        || url.isSet(ConnectionSettings.CLIENT_CERT)) {
      throw new IllegalArgumentException(
          "The harness takes one Redis, with no sentinel, cluster or client-cert. Name a primary by its own address.");
    }
    String password =
        url.password()
            .or(() -> url.find(ConnectionSettings.PASSWORD_ENV).map(ServerUrl::secretIn))
            .orElse(null);
    int database = url.path().isEmpty() ? 0 : Integer.parseInt(url.path());
    RedisAccess access =
        new RedisAccess(
            url.user().orElse(null),
            password,
            database,
            url.get(ConnectionSettings.TLS),
            url.find(ConnectionSettings.CA).orElse(null),
            null);
    return () -> ExternalBrokers.connect(address(REDIS_PORT), access);
  }

  /** Checks now what can be checked, and connects when asked. */
  Supplier<KafkaBroker> kafka() {
    Map<String, String> properties =
        ClientProperties.of(url).admin().entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().toString()));
    return () -> ExternalBrokers.connect(address(KAFKA_PORT), properties);
  }

  private Address address(int usualPort) {
    TransportUrl.Host host = url.hosts().get(0);
    return new Address(host.name(), host.port().orElse(usualPort));
  }

  private static String secretIn(String variable) {
    String secret = System.getenv().getOrDefault(variable, "");
    if (secret.isEmpty()) {
      throw new IllegalArgumentException("The variable that password-env names is empty. Set it.");
    }
    return secret;
  }
}
