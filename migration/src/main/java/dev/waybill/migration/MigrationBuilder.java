package dev.waybill.migration;

import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.redis.ListSource;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The optional parts of a {@link Migration}. */
public final class MigrationBuilder {
  private final String fromUrl;
  private final String toUrl;
  private final String topic;
  private final Map<String, String> topicConfig = new TreeMap<>();
  private String toTopic;
  private Optional<String> keyField = Optional.empty();
  private Optional<String> valueField = Optional.empty();
  private Optional<Partitioner> partitioner = Optional.empty();
  private Optional<Integer> partitions = Optional.empty();
  private Optional<Short> replicationFactor = Optional.empty();
  private Optional<ListSource.End> pushEnd = Optional.empty();

  MigrationBuilder(String fromUrl, String toUrl, String topic) {
    this.fromUrl = fromUrl;
    this.toUrl = toUrl;
    this.topic = topic;
    toTopic = topic;
  }

  /** The target's name, if it is not the source's. */
  public MigrationBuilder toTopic(String name) {
    toTopic = name;
    return this;
  }

  /** The field that holds the business key, or {@code FIELD#/json/pointer}. */
  public MigrationBuilder keyField(String field) {
    keyField = Optional.of(field);
    return this;
  }

  /** The field that holds the value. The others become headers. */
  public MigrationBuilder valueField(String field) {
    valueField = Optional.of(field);
    return this;
  }

  /** What the future producers use. */
  public MigrationBuilder partitioner(Partitioner chosen) {
    partitioner = Optional.of(chosen);
    return this;
  }

  /** For a Kafka topic that has to be created. */
  public MigrationBuilder partitions(int count) {
    partitions = Optional.of(within("--partitions", count, 100_000));
    return this;
  }

  /** For a Kafka topic that has to be created. */
  public MigrationBuilder replicationFactor(int count) {
    replicationFactor = Optional.of((short) within("--replication-factor", count, Short.MAX_VALUE));
    return this;
  }

  /** For a Kafka topic that has to be created. */
  public MigrationBuilder topicConfig(String name, String value) {
    topicConfig.put(name, value);
    return this;
  }

  /** The end of a List that its producers push to. */
  public MigrationBuilder pushEnd(ListSource.End end) {
    pushEnd = Optional.of(end);
    return this;
  }

  /** Checks the arguments. The migration connects when a step needs to. */
  public Migration build() {
    Choices choices =
        new Choices(
            new Mapping(keyField, valueField),
            partitioner,
            partitions,
            replicationFactor,
            new TreeMap<>(topicConfig),
            pushEnd);
    return new Migration(new Side(fromUrl, topic), new Side(toUrl, toTopic), choices);
  }

  private static int within(String flag, int count, int most) {
    if (count < 1 || count > most) {
      throw new IllegalArgumentException(
          flag + " is " + count + ". Give a number from 1 to " + most + ".");
    }
    return count;
  }
}
