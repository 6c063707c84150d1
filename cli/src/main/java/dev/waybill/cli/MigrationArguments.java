package dev.waybill.cli;

import dev.waybill.migration.Migration;
import dev.waybill.migration.MigrationBuilder;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.redis.ListSource;
import dev.waybill.transport.spi.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that every verb of {@code waybill migrate} takes. */
final class MigrationArguments {
  @Option(
      names = "--from",
      required = true,
      paramLabel = "URL",
      description = "The source's transport URL.")
  String from;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "URL",
      description = "The target's: kafka:// or redis-streams://.")
  String to;

  @Option(
      names = "--topic",
      required = true,
      paramLabel = "T",
      description = "The stream, List, channel or topic to move.")
  String topic;

  @Option(
      names = "--to-topic",
      paramLabel = "T",
      description = "Its name in the target, if that differs.")
  Optional<String> toTopic = Optional.empty();

  @Option(
      names = "--key-field",
      paramLabel = "F",
      description = "The field with the business key, or a place in its JSON: payload#/orderId.")
  Optional<String> keyField = Optional.empty();

  @Option(
      names = "--value-field",
      paramLabel = "F",
      description = "The field with the value. The others become headers.")
  Optional<String> valueField = Optional.empty();

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "For a Kafka topic that has to be created.")
  Optional<Integer> partitions = Optional.empty();

  @Option(names = "--replication-factor", paramLabel = "N", description = "Likewise.")
  Optional<Integer> replicationFactor = Optional.empty();

  @Option(
      names = "--topic-config",
      paramLabel = "NAME=VALUE",
      description = "Likewise, such as retention.ms=-1.")
  Map<String, String> topicConfig = new LinkedHashMap<>();

  @Option(
      names = "--partitioner",
      paramLabel = "murmur2|crc32",
      description = "What the future producers use: Java's client (the default) or librdkafka.")
  Optional<String> partitioner = Optional.empty();

  @Option(
      names = "--push-end",
      paramLabel = "left|right",
      description = "The end of a List that its producers push to: right for RPUSH.")
  Optional<String> pushEnd = Optional.empty();

  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  Migration build() {
    MigrationBuilder builder = Migration.of(from, to, topic);
    toTopic.ifPresent(builder::toTopic);
    keyField.ifPresent(builder::keyField);
    valueField.ifPresent(builder::valueField);
    partitions.ifPresent(builder::partitions);
    replicationFactor.ifPresent(builder::replicationFactor);
    topicConfig.forEach(builder::topicConfig);
    partitioner
        .map(Setting.choice("--partitioner", Partitioner.MURMUR2, "")::parse)
        .ifPresent(builder::partitioner);
    pushEnd
        .map(Setting.choice("--push-end", ListSource.End.RIGHT, "")::parse)
        .ifPresent(builder::pushEnd);
    return builder.build();
  }
}
