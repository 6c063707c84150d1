package dev.waybill.migration.kafka;

import static java.util.stream.Collectors.toMap;

import dev.waybill.kafka.KafkaConnection;
import dev.waybill.kafka.TopicRisks;
import dev.waybill.migration.copy.Unit;
import dev.waybill.transport.TransportException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.acl.AclOperation;

/** What could stop a copy to Kafka, or lose what it copied. It changes nothing. */
public final class KafkaRisks {
  private KafkaRisks() {}

  /** {@code wanted} is the topic that would be created if there is none. */
  public static List<String> of(KafkaTopic topic, NewTopic wanted) {
    List<String> risks =
        new ArrayList<>(topic.exists() ? ofExisting(topic, wanted) : ofNew(topic.kafka(), wanted));
    String state = StateTopic.nameFor(topic.name());
    risks.add(
        "The copy needs to create, read and write the topic '"
            + state
            + "', and to write with transactional ids that start with that name. Kafka cannot check the latter beforehand.");
    risks.add(
        "Consumers must set isolation.level=read_committed. The Java client's default, read_uncommitted, also shows the batch that a killed copy aborted, as duplicates.");
    return risks;
  }

  private static List<String> ofExisting(KafkaTopic topic, NewTopic wanted) {
    TopicDescription found = topic.describe();
    List<String> risks =
        TopicRisks.of(
            topic.kafka().topicConfig(topic.name()), found.partitions().get(0).replicas().size());
    topic.differenceFrom(wanted).ifPresent(risks::add);
    Set<AclOperation> allowed = found.authorizedOperations();
    Stream.of(AclOperation.READ, AclOperation.WRITE)
        .filter(needed -> allowed != null && !allowed.contains(needed))
        .forEach(
            needed ->
                risks.add(
                    "This user lacks the permission "
                        + needed
                        + " on the topic '"
                        + topic.name()
                        + "'."));
    return risks;
  }

  private static List<String> ofNew(KafkaConnection kafka, NewTopic wanted) {
    String name = wanted.name();
    String doing = "create the topic '" + name + "'";
    CreateTopicsResult trial =
        kafka.admin().createTopics(List.of(wanted), new CreateTopicsOptions().validateOnly(true));
    try {
      kafka.await(doing, trial.all());
      Map<String, String> config =
          kafka.await(doing, trial.config(name)).entries().stream()
              .filter(entry -> entry.value() != null)
              .collect(toMap(ConfigEntry::name, ConfigEntry::value));
      List<String> risks = TopicRisks.of(config, kafka.await(doing, trial.replicationFactor(name)));
      risks.add(
          "The topic will be created with "
              + Unit.PARTITION.count(kafka.await(doing, trial.numPartitions(name)))
              + " (--partitions). Adding more later would move keys and break their order.");
      return risks;
    } catch (TransportException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }
}
