package dev.waybill.migration;

import dev.waybill.migration.copy.Layout;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.redis.ListSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;

/** What the user chose beyond the two ends. What is empty was not given. */
record Choices(
    Mapping mapping,
    Optional<Partitioner> partitioner,
    Optional<Integer> partitions,
    Optional<Short> replicationFactor,
    Map<String, String> topicConfig,
    Optional<ListSource.End> pushEnd) {

  boolean namesFields() {
    return !mapping.flags().isEmpty();
  }

  /** These, with what a copy that has begun was given. */
  Choices with(Layout begun) {
    return new Choices(
        begun.mapping(),
        Optional.of(begun.partitioner()).filter(chosen -> chosen != Partitioner.MURMUR2),
        Optional.empty(),
        Optional.empty(),
        Map.of(),
        pushEnd);
  }

  NewTopic newTopic(String name) {
    return new NewTopic(name, partitions, replicationFactor).configs(topicConfig);
  }

  /** As they are written on the command line. */
  List<String> flags() {
    List<String> flags = new ArrayList<>(mapping.flags());
    partitioner.ifPresent(chosen -> flags.addAll(List.of("--partitioner", chosen.toString())));
    partitions.ifPresent(count -> flags.addAll(List.of("--partitions", count.toString())));
    replicationFactor.ifPresent(
        count -> flags.addAll(List.of("--replication-factor", count.toString())));
    topicConfig.forEach(
        (name, value) -> flags.addAll(List.of("--topic-config", name + "=" + value)));
    pushEnd.ifPresent(
        end -> flags.addAll(List.of("--push-end", end.name().toLowerCase(Locale.ROOT))));
    return flags;
  }
}
