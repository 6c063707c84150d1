package dev.waybill.kafka;

import static dev.waybill.transport.spi.CommonSettings.BATCH;
import static dev.waybill.transport.spi.CommonSettings.HANDLER_TIMEOUT;
import static dev.waybill.transport.spi.CommonSettings.LEASE;
import static dev.waybill.transport.spi.CommonSettings.MAX_MESSAGE_SIZE;
import static dev.waybill.transport.spi.CommonSettings.TIMEOUT;
import static dev.waybill.transport.spi.CommonSettings.WINDOW_SIZE;
import static java.util.stream.Collectors.joining;

import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A {@code kafka://} URL as properties for Kafka's own clients.
 *
 * <p>The URL wins over its {@code properties} file, and both over Waybill's defaults. Each method
 * returns a new map that the caller may change. The maps hold passwords, so never print them.
 */
public final class ClientProperties {
  private static final int DEFAULT_PORT = 9092;
  private static final String IN_FLIGHT = "max.in.flight.requests.per.connection";
  private static final long MEBIBYTE = 1 << 20;
  private static final long SMALLEST_BATCH = 16 << 10;

  /** Just within a broker's default {@code message.max.bytes}. */
  private static final long LARGEST_BATCH = MEBIBYTE;

  /**
   * The default and the least {@code group.consumer.session.timeout.ms}, unless an operator lowers
   * it.
   */
  private static final long BROKERS_SESSION_MILLIS = 45_000;

  private final TransportUrl url;
  private final Map<String, String> given;

  private ClientProperties(TransportUrl url) {
    if (!url.path().isEmpty()) {
      throw new IllegalArgumentException(
          url
              + " has a path, which Kafka has no use for. Write kafka://HOST:PORT, and name the topic apart.");
    }
    this.url = url;
    given = NativeProperties.inFile(url);
    given.putAll(NativeProperties.inUrl(url));
    Credentials.apply(url, given);
    given.put(
        "bootstrap.servers",
        url.hosts().isEmpty()
            ? "localhost:" + DEFAULT_PORT
            : url.hosts().stream()
                .map(host -> host.port().isPresent() ? host.toString() : host + ":" + DEFAULT_PORT)
                .collect(joining(",")));
  }

  /** Throws {@link IllegalArgumentException} for a bad setting. It opens no connection. */
  public static ClientProperties of(TransportUrl url) {
    return new ClientProperties(url);
  }

  /** The same from a URL's text. */
  public static ClientProperties of(String url) {
    return of(TransportUrl.parse(url, new KafkaProvider()));
  }

  /** For {@code Admin.create}. */
  public Map<String, Object> admin() {
    Map<String, Object> properties = common();
    properties.put("default.api.timeout.ms", requestTimeoutMillis());
    properties.putAll(given);
    return properties;
  }

  /** For a producer of bytes. Unless told otherwise it has {@code acks=all} and idempotence. */
  public Map<String, Object> producer() {
    Map<String, Object> properties = common();
    long largest = url.get(MAX_MESSAGE_SIZE) + MEBIBYTE;
    properties.put("key.serializer", ByteArraySerializer.class);
    properties.put("value.serializer", ByteArraySerializer.class);
    // A lone message leaves at once, and a batch forms while the request before it is in flight. A
    // broker serves a connection's requests in turn, so more in flight mostly makes them smaller.
    properties.put("linger.ms", 0);
    properties.put(IN_FLIGHT, 1);
    properties.put("batch.size", batchBytes(1));
    properties.put("max.request.size", (int) Math.min(largest, Integer.MAX_VALUE));
    properties.put("buffer.memory", largest + 3 * url.get(WINDOW_SIZE));
    properties.put("max.block.ms", requestTimeoutMillis());
    properties.put(
        "delivery.timeout.ms", capped(3L * requestTimeoutMillis() + number("linger.ms", 0)));
    properties.put("metadata.max.idle.ms", Duration.ofDays(365).toMillis());
    properties.putAll(given);
    return properties;
  }

  /**
   * For a consumer of bytes, with no group. It commits nothing by itself, reads only committed
   * transactions, and throws where Kafka's default would skip to another offset in silence.
   */
  public Map<String, Object> consumer() {
    Map<String, Object> properties = common();
    properties.put("key.deserializer", ByteArrayDeserializer.class);
    properties.put("value.deserializer", ByteArrayDeserializer.class);
    properties.put("enable.auto.commit", false);
    properties.put("isolation.level", "read_committed");
    properties.put("allow.auto.create.topics", false);
    properties.put("max.poll.records", url.get(BATCH));
    properties.put("default.api.timeout.ms", requestTimeoutMillis());
    properties.put("fetch.max.wait.ms", Math.min(500, requestTimeoutMillis() / 2));
    properties.put("fetch.max.bytes", (int) (16 * MEBIBYTE));
    // A consumer that is behind catches up in fewer requests.
    properties.put("max.partition.fetch.bytes", (int) (4 * MEBIBYTE));
    properties.put("metadata.max.age.ms", 10_000);
    properties.putAll(given);
    properties.put("auto.offset.reset", "none");
    return properties;
  }

  /**
   * The {@code batch.size} for a topic. A request costs the broker more than a thousand small
   * records do, so batches should be large. But the producer reserves a whole one for each
   * partition with something to send, and so they must all fit the window and its buffer.
   */
  public int batchBytes(int partitions) {
    long room = Math.min(url.get(WINDOW_SIZE), number("buffer.memory", Long.MAX_VALUE));
    long share = Long.highestOneBit(room / partitions);
    return (int) number("batch.size", Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, share)));
  }

  /** For a member of a group. */
  Map<String, Object> member(String group, Optional<String> staticId) {
    Map<String, Object> properties = consumer();
    properties.put("group.id", group);
    properties.put("max.poll.interval.ms", capped(rebalanceTimeout().toMillis()));
    // The other protocol takes its session from the broker, and makes a static member's
    // replacement wait that session out.
    if (isClassic()) {
      long session = sessionMillis();
      properties.put("session.timeout.ms", capped(session));
      // Heartbeats also bring the news of a rebalance.
      properties.putIfAbsent("heartbeat.interval.ms", capped(Math.min(500, session / 4)));
      // A join may wait for the whole rebalance timeout, so only this notices its link going
      // silent.
      properties.putIfAbsent(
          "connections.max.idle.ms", Math.max(session, 2L * requestTimeoutMillis()));
      staticId.ifPresent(id -> properties.putIfAbsent("group.instance.id", id));
    }
    return properties;
  }

  /** How long the group waits for a member to finish what it holds. */
  Duration rebalanceTimeout() {
    return Duration.ofMillis(
        number("max.poll.interval.ms", url.get(HANDLER_TIMEOUT).plus(url.get(LEASE)).toMillis()));
  }

  /** The shortest time without a word from a member after which the group may expel it. */
  Duration shortestAbsence() {
    long session =
        isClassic() ? sessionMillis() : Math.min(sessionMillis(), BROKERS_SESSION_MILLIS);
    return Duration.ofMillis(Math.min(session, rebalanceTimeout().toMillis()));
  }

  /** The user's {@code auto.offset.reset}, which only says where a new group starts. */
  String newGroupStart() {
    return text("auto.offset.reset", "earliest");
  }

  boolean waitsForReplicas() {
    return Set.of("all", "-1").contains(text("acks", "all"));
  }

  /** Kafka turns idempotence off in silence when {@code acks} or {@code retries} rule it out. */
  boolean retriesKeepOrder() {
    boolean idempotent =
        waitsForReplicas() && Boolean.parseBoolean(text("enable.idempotence", "true"));
    return idempotent || number("retries", 1) == 0 || number(IN_FLIGHT, 1) == 1;
  }

  boolean keysKeepTheirPartition() {
    return !given.containsKey("partitioner.class")
        && !Boolean.parseBoolean(text("partitioner.ignore.keys", "false"));
  }

  boolean isClassic() {
    return text("group.protocol", "classic").equalsIgnoreCase("classic");
  }

  private long sessionMillis() {
    return number("session.timeout.ms", url.get(LEASE).toMillis());
  }

  private Map<String, Object> common() {
    Map<String, Object> properties = new HashMap<>();
    properties.put("request.timeout.ms", requestTimeoutMillis());
    properties.put("socket.connection.setup.timeout.ms", requestTimeoutMillis());
    properties.put("socket.connection.setup.timeout.max.ms", requestTimeoutMillis());
    // The kernel sizes its buffers better than Kafka's fixed 64 and 128 KiB.
    properties.put("send.buffer.bytes", -1);
    properties.put("receive.buffer.bytes", -1);
    return properties;
  }

  private int requestTimeoutMillis() {
    return capped(number("request.timeout.ms", url.get(TIMEOUT).toMillis()));
  }

  private String text(String name, String byDefault) {
    return given.getOrDefault(name, byDefault).strip();
  }

  private long number(String name, long byDefault) {
    try {
      return Long.parseLong(text(name, Long.toString(byDefault)));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "Other settings follow from '"
              + name
              + "', so no config provider can fill it in. Give it as a number in "
              + url
              + ".",
          e);
    }
  }

  private static int capped(long millis) {
    return (int) Math.min(millis, Integer.MAX_VALUE / 2);
  }
}
