package dev.waybill.migration;

import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Layout;
import dev.waybill.migration.copy.Log;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.copy.Target;
import dev.waybill.migration.kafka.KafkaTarget;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.redis.ChannelSource;
import dev.waybill.migration.redis.ListSource;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.migration.redis.Returned;
import dev.waybill.migration.redis.StreamInfo;
import dev.waybill.migration.redis.StreamLog;
import dev.waybill.migration.redis.StreamSource;
import dev.waybill.migration.redis.StreamTarget;
import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.streams.EntryId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** From one stream, List or channel to a Kafka topic or a stream. */
record RedisRoute(Side from, RedisKey key, Side to, Choices choices) implements Route {
  static List<RedisRoute> between(Side from, Side to, Choices choices) {
    if (to.kind == Side.Kind.STREAMS && to.keys().size() > 1) {
      throw new IllegalArgumentException(
          "Only Kafka can be copied to several streams. Remove partitions from " + to.url + ".");
    }
    return from.keys().stream().map(key -> new RedisRoute(from, key, to, choices)).toList();
  }

  @Override
  public void checkSource() {
    if (from.kind == Side.Kind.STREAMS) {
      key.streamInfo();
    } else if (from.kind == Side.Kind.LIST) {
      key.existsAs("list"); // An empty List has no key.
    }
  }

  @Override
  public Source source(CopyOptions options) {
    return switch (from.kind) {
      case LIST ->
          new ListSource(
              key, choices.pushEnd().orElseThrow(), from.url.get(Envelope.SETTING), to.name());
      case PUBSUB -> new ChannelSource(from.openTransport(), from.topic, key.name());
      default -> new StreamSource(key, to.kafkaName(), options.acceptMissing());
    };
  }

  @Override
  public Target target() {
    return to.kind == Side.Kind.KAFKA
        ? kafkaTarget()
        : new StreamTarget(to.keys().get(0), key.name(), Optional.empty(), Replication.of(to.url));
  }

  @Override
  public Mapping mapping() {
    return choices.mapping();
  }

  @Override
  public Conversion conversion(Mapping mapping) {
    return Conversion.outward(mapping);
  }

  @Override
  public Optional<Checkpoint> checkpoint() {
    Optional<Checkpoint> stored = target().checkpoint();
    stored
        .map(Checkpoint::layout)
        .ifPresent(
            begun -> {
              Mapping asked = choices.namesFields() ? choices.mapping() : begun.mapping();
              begun.requireSame(
                  new Layout(
                      asked.keyField(),
                      asked.valueField(),
                      choices.partitioner().orElse(begun.partitioner()),
                      begun.partitions(),
                      target().layout(asked).targetId()));
            });
    if (stored.isPresent() || from.kind != Side.Kind.STREAMS || to.kind != Side.Kind.KAFKA) {
      return stored;
    }
    return kafkaTarget()
        .checkpointFromRecords(choices.mapping(), sample().filter(Entry::hasOwnFields).isPresent());
  }

  @Override
  public List<Log> logs() {
    return from.kind == Side.Kind.STREAMS ? List.of(new StreamLog(key, to.kafkaName())) : List.of();
  }

  @Override
  public OptionalLong lag(Optional<Checkpoint> checkpoint) {
    if (from.kind != Side.Kind.STREAMS) {
      return from.kind == Side.Kind.LIST
          ? OptionalLong.of(ListSource.backlog(key))
          : OptionalLong.empty();
    }

    StreamInfo info = key.streamInfo();
    long unread =
        checkpoint
            .flatMap(Checkpoint::position)
            .map(position -> info.added() - position.count())
            .orElse(info.length());
    EntryId passed = checkpoint.map(Checkpoint::lastId).orElse(EntryId.ZERO);
    // Kafka Connect keeps no count, and that of a stream which was made again says nothing.
    if (unread <= 0 || checkpoint.filter(Checkpoint::isInferred).isPresent()) {
      return OptionalLong.of(entriesAfter(passed).filter(entry -> !entry.passedOver()).count());
    }
    // What came from Kafka needs no copying.
    EntryId first = checkpoint.isPresent() ? passed : info.first().orElse(info.last());
    long echoes =
        to.kind == Side.Kind.KAFKA ? returned().countAfter(passed, first, info.last()) : 0;
    return OptionalLong.of(Math.max(0, unread - echoes));
  }

  @Override
  public Optional<Entry> sample() {
    return from.kind == Side.Kind.LIST
        ? ListSource.oldest(
            key, choices.pushEnd().orElse(ListSource.End.RIGHT), from.url.get(Envelope.SETTING))
        : Route.super.sample();
  }

  /** The stream's entries after an id, up to its present end, read as they are needed. */
  Stream<Entry> entriesAfter(EntryId id) {
    return StreamSource.entriesAfter(id, key, to.kafkaName());
  }

  Returned returned() {
    return new Returned(key, to.brokerTopic());
  }

  private KafkaTarget kafkaTarget() {
    return new KafkaTarget(
        to.kafkaTopic(), key.name(), choices.partitioner().orElse(Partitioner.MURMUR2));
  }
}
