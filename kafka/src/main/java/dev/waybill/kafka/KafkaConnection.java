package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Backoff;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** An admin connection to the cluster of a URL, and the clients and questions that go with it. */
public final class KafkaConnection implements AutoCloseable {
  private static final Pattern TOPIC_NAME = Pattern.compile("(?!\\.{1,2}$)[a-zA-Z0-9._-]{1,249}");

  private final TransportUrl url;
  private final ClientProperties properties;
  private final Admin admin;

  private KafkaConnection(TransportUrl url) {
    this.url = url;
    properties = ClientProperties.of(url);
    admin = create(() -> Admin.create(properties.admin()));
  }

  /** Throws {@link TransportException} within {@code timeout} unless a broker lets us in. */
  public static KafkaConnection connect(TransportUrl url) {
    KafkaConnection kafka = new KafkaConnection(url);
    try {
      kafka.await("reach a broker", kafka.admin.describeCluster().clusterId());
      return kafka;
    } catch (RuntimeException e) {
      kafka.close();
      throw e;
    }
  }

  /** Why Kafka forbids this name, as a clause. */
  public static Optional<String> topicProblem(String topic) {
    return TOPIC_NAME.matcher(topic).matches()
        ? Optional.empty()
        : Optional.of("a Kafka topic's name has 1 to 249 ASCII letters, digits, '.', '_' or '-'");
  }

  public ClientProperties properties() {
    return properties;
  }

  public Admin admin() {
    return admin;
  }

  /** A new producer, which the caller closes. */
  public KafkaProducer<byte[], byte[]> producer(Map<String, Object> producerProperties) {
    return create(() -> new KafkaProducer<>(producerProperties));
  }

  /** A new consumer, which the caller closes. */
  public KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> consumerProperties) {
    return create(() -> new KafkaConsumer<>(consumerProperties));
  }

  /** Waits for an admin call. {@code doing} follows "Could not", as in "list the groups". */
  public <T> T await(String doing, KafkaFuture<T> call) {
    try {
      return call.get();
    } catch (ExecutionException e) {
      throw failure(doing, requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(doing, e);
    }
  }

  /** The same, but empty when the call fails with this kind of error. */
  public <T> Optional<T> awaitUnless(
      Class<? extends KafkaException> kind, String doing, KafkaFuture<T> call) {
    try {
      return Optional.ofNullable(await(doing, call));
    } catch (TransportException e) {
      if (kind.isInstance(e.getCause())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** A client's error in words that name the cause and the way out. */
  public TransportException failure(String doing, Throwable cause) {
    return new TransportException(
        "Could not " + doing + " on " + url + ": " + Diagnosis.of(cause), cause);
  }

  /** The topic with its partitions and our permissions, if it exists. */
  public Optional<TopicDescription> describe(String topic) {
    return awaitUnless(
        UnknownTopicOrPartitionException.class,
        "describe the topic '" + topic + "'",
        description(topic));
  }

  /** Creates the topic unless it exists, and returns once it can be described. */
  public TopicDescription createIfMissing(NewTopic topic) {
    Optional<TopicDescription> found = describe(topic.name());
    if (found.isPresent()) {
      return found.get();
    }
    String doing = "create the missing topic '" + topic.name() + "'";
    awaitUnless(TopicExistsException.class, doing, admin.createTopics(List.of(topic)).all());
    return onceKnown(doing, () -> description(topic.name()));
  }

  /** A topic's partitions, in order. */
  public static List<TopicPartition> partitions(TopicDescription topic) {
    return topic.partitions().stream()
        .map(each -> new TopicPartition(topic.name(), each.partition()))
        .toList();
  }

  /** The topic's settings by name, or none if we may not read them. */
  public Map<String, String> topicConfig(String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return awaitUnless(
            AuthorizationException.class,
            "read the settings of '" + topic + "'",
            admin.describeConfigs(List.of(resource)).all())
        .stream()
        .flatMap(configs -> configs.values().stream())
        .flatMap(config -> config.entries().stream())
        .filter(entry -> entry.value() != null)
        .collect(toMap(ConfigEntry::name, ConfigEntry::value));
  }

  /** An offset in each partition, such as its first or its end; -1 where none fits. */
  public Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> asked =
        partitions.stream().collect(toMap(partition -> partition, partition -> which));
    return onceKnown(
            "list offsets", () -> admin.listOffsets(asked, new ListOffsetsOptions(isolation)).all())
        .entrySet()
        .stream()
        .collect(toMap(Map.Entry::getKey, answer -> answer.getValue().offset()));
  }

  /** The first offset that each partition still stores. */
  public Map<TopicPartition, Long> starts(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
  }

  /** Where each partition ends for a {@code read_committed} consumer. */
  public Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
  }

  /** What a group has committed in a topic; partitions with no commit are left out. */
  public Map<TopicPartition, Long> committed(String group, String topic) {
    return await(
            "read the offsets of the group '" + group + "'",
            admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .entrySet()
        .stream()
        .filter(commit -> commit.getKey().topic().equals(topic) && commit.getValue() != null)
        .collect(toMap(Map.Entry::getKey, commit -> commit.getValue().offset()));
  }

  /** A group's present members, of any topic. */
  public List<MemberDescription> members(String group) {
    return awaitUnless(
            GroupIdNotFoundException.class,
            "describe the group '" + group + "'",
            admin.describeConsumerGroups(List.of(group)).all())
        .stream()
        .flatMap(groups -> groups.values().stream())
        .flatMap(description -> description.members().stream())
        .toList();
  }

  /** Removes a static member, which does not leave by itself. */
  void expel(String group, String staticId) {
    MemberToRemove member = new MemberToRemove(staticId);
    var options = new RemoveMembersFromConsumerGroupOptions(List.of(member));
    awaitUnless(
        UnknownMemberIdException.class,
        "leave the group '" + group + "'",
        admin.removeMembersFromConsumerGroup(group, options).memberResult(member));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  /** The URL, without its secrets. */
  @Override
  public String toString() {
    return url.toString();
  }

  private KafkaFuture<TopicDescription> description(String topic) {
    DescribeTopicsOptions options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    return requireNonNull(
        admin.describeTopics(List.of(topic), options).topicNameValues().get(topic));
  }

  /**
   * Asks about a topic that exists. Each broker hears of a new one in its own time, and the admin
   * client gives up as soon as it meets one that has not.
   */
  private <T> T onceKnown(String doing, Supplier<KafkaFuture<T>> call) {
    Deadline deadline = Deadline.after(url.get(CommonSettings.TIMEOUT));
    Backoff backoff = Backoff.forReconnecting();
    while (!deadline.passed()) {
      Optional<T> answer = awaitUnless(UnknownTopicOrPartitionException.class, doing, call.get());
      if (answer.isPresent()) {
        return answer.get();
      }
      Deadline.after(backoff.next()).await();
    }
    return await(doing, call.get());
  }

  private <T> T create(Supplier<T> client) {
    try {
      return client.get();
    } catch (KafkaException e) {
      String why = Diagnosis.ofSettings(e);
      // The cause is left out, since a parser's message may quote a secret.
      if (why.contains("resolvable bootstrap")) {
        throw new TransportException(
            "Could not connect to " + url + ": the host name is unknown. Check its spelling.");
      }
      throw new IllegalArgumentException(
          "Kafka's client refused the settings of " + url + ": " + why);
    }
  }
}
