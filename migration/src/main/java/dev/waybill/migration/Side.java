package dev.waybill.migration;

import dev.waybill.kafka.KafkaConnection;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.StateTopic;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.streams.Partition;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One end of a migration: a topic on a server, and the connection to it. */
final class Side implements AutoCloseable {
  /** The transports that a migration knows. */
  enum Kind {
    STREAMS("redis-streams"),
    LIST("redis-list"),
    PUBSUB("redis-pubsub"),
    KAFKA("kafka");

    final String scheme;

    Kind(String scheme) {
      this.scheme = scheme;
    }
  }

  final Kind kind;
  final TransportUrl url;

  /** The name that the user gave. */
  final String topic;

  private final String urlText;
  private @Nullable RedisServer redis;
  private @Nullable KafkaConnection kafka;

  /** Checks the URL, and connects only when something is asked of the server. */
  Side(String urlText, String topic) {
    this.urlText = urlText;
    this.topic = topic;
    url = TransportUrl.parse(urlText, Transports.provider(urlText));
    kind =
        Stream.of(Kind.values())
            .filter(each -> each.scheme.equals(url.scheme()))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        url
                            + " cannot be migrated. Use redis-streams://, redis-list://, redis-pubsub:// or kafka://."));
    if (topic.isEmpty()) {
      throw new IllegalArgumentException("A topic's name cannot be empty.");
    }
    if (kind == Kind.KAFKA) {
      KafkaConnection.topicProblem(brokerTopic())
          .or(() -> KafkaConnection.topicProblem(StateTopic.nameFor(brokerTopic())))
          .ifPresent(
              problem -> {
                throw new IllegalArgumentException(
                    "Kafka cannot have the topics '"
                        + brokerTopic()
                        + "' and '"
                        + StateTopic.nameFor(brokerTopic())
                        + "': "
                        + problem
                        + ". Name another with --to-topic.");
              });
    }
  }

  String brokerTopic() {
    return url.brokerTopic(topic);
  }

  /** The name that copies and checkpoints know it by. */
  String name() {
    return Origin.nameOf(url, brokerTopic());
  }

  Guarantees guarantees() {
    return Transports.guarantees(urlText);
  }

  Transport openTransport() {
    return Transports.open(urlText);
  }

  /** The URL as it was given, unless that would show a secret. */
  Optional<String> printableUrl() {
    return urlText.contains("@") || url.effectiveSettings().containsValue("***")
        ? Optional.empty()
        : Optional.of(urlText);
  }

  /** The List, the channel, or the stream of each partition. */
  synchronized List<RedisKey> keys() {
    if (redis == null) {
      redis = RedisServer.open(url);
    }
    RedisServer server = redis;
    Stream<String> keys =
        kind == Kind.STREAMS
            ? Partition.allOf(brokerTopic(), url).stream().map(Partition::stream)
            : Stream.of(brokerTopic());
    return keys.map(key -> RedisKey.of(server, url, key)).toList();
  }

  synchronized KafkaTopic kafkaTopic() {
    if (kafka == null) {
      kafka = KafkaConnection.connect(url);
    }
    return new KafkaTopic(kafka, brokerTopic());
  }

  /** The topic's name, if this is Kafka. */
  Optional<String> kafkaName() {
    return kind == Kind.KAFKA ? Optional.of(brokerTopic()) : Optional.empty();
  }

  @Override
  public synchronized void close() {
    if (redis != null) {
      redis.close();
    }
    if (kafka != null) {
      kafka.close();
    }
  }
}
