package dev.waybill.migration;

import static java.util.stream.Collectors.toMap;

import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Log;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.copy.Target;
import dev.waybill.migration.kafka.CopyMark;
import dev.waybill.migration.kafka.KafkaSource;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.PartitionLog;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.migration.redis.StreamTarget;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.streams.Partition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * From a Kafka topic to one stream, in the fields that the stream had when it was copied to Kafka.
 *
 * @param outward the way there, which may never have been taken
 * @param limits the offsets to stop at, if any
 */
record KafkaRoute(RedisRoute outward, Optional<Map<TopicPartition, Long>> limits) implements Route {
  static List<KafkaRoute> between(Side from, Side to, Choices choices) {
    return RedisRoute.between(to, from, choices).stream()
        .map(outward -> new KafkaRoute(outward, Optional.empty()))
        .toList();
  }

  @Override
  public void checkSource() {
    topic().describe();
    outward.key().existsAs("stream");
  }

  @Override
  public Source source(CopyOptions options) {
    return new KafkaSource(topic(), wanted(), limits, options.acceptMissing());
  }

  @Override
  public Target target() {
    return new StreamTarget(
        outward.key(),
        outward.to().name(),
        outward.to().kafkaName(),
        Replication.of(outward.from().url));
  }

  @Override
  public Mapping mapping() {
    return outwardCheckpoint()
        .map(checkpoint -> checkpoint.layout().mapping())
        .orElseGet(outward::mapping);
  }

  @Override
  public Conversion conversion(Mapping mapping) {
    return Conversion.homeward(
        mapping, outwardCheckpoint().filter(Checkpoint::ownFields).isPresent());
  }

  @Override
  public Optional<Checkpoint> checkpoint() {
    return target().checkpoint();
  }

  @Override
  public List<Log> logs() {
    Predicate<ConsumerRecord<byte[], byte[]>> wanted = wanted();
    return topic().writtenEnds().entrySet().stream()
        .<Log>map(end -> new PartitionLog(topic(), end.getKey(), end.getValue(), wanted))
        .toList();
  }

  @Override
  public OptionalLong lag(Optional<Checkpoint> checkpoint) {
    return OptionalLong.of(
        topic()
            .count(
                nextOffsets(checkpoint), limits.orElseGet(() -> topic().writtenEnds()), wanted()));
  }

  /** The first offset in each partition that this route has not passed. */
  private Map<TopicPartition, Long> nextOffsets(Optional<Checkpoint> checkpoint) {
    return checkpoint
        .flatMap(Checkpoint::position)
        .map(position -> KafkaSource.offsetsIn(position, topic().name()))
        .orElseGet(topic()::starts);
  }

  /**
   * The records that belong in this stream: those of its keys that were not copied from the topic's
   * streams.
   */
  private Predicate<ConsumerRecord<byte[], byte[]>> wanted() {
    List<RedisRoute> routes = RedisRoute.between(outward.from(), outward.to(), outward.choices());
    int number = routes.indexOf(outward);
    Map<String, Optional<Checkpoint>> copies =
        routes.stream()
            .collect(toMap(route -> route.key().name(), route -> route.target().checkpoint()));
    return record -> {
      Origin origin = CopyMark.originOf(record);
      boolean copied =
          origin != null
              && copies.containsKey(origin.source())
              && copies
                  .get(origin.source())
                  .filter(found -> found.disowns(origin.id(), record.partition(), record.offset()))
                  .isEmpty();
      return !copied
          && number
              == (record.key() == null ? 0 : Partition.numberFor(record.key(), routes.size()));
    };
  }

  private Optional<Checkpoint> outwardCheckpoint() {
    return outward.key().existsAs("stream") ? outward.checkpoint() : Optional.empty();
  }

  private KafkaTopic topic() {
    return outward.to().kafkaTopic();
  }
}
