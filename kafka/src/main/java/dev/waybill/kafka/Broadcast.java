package dev.waybill.kafka;

import dev.waybill.transport.Subscription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Reads every partition with no group, and stores nothing on the broker. */
final class Broadcast implements Membership {
  private static final Duration LOOK_FOR_PARTITIONS = Duration.ofSeconds(1);

  private final List<String> topics;
  private final Holdings holdings;
  private final Consumer<byte[], byte[]> consumer;
  private Deadline nextLook = Deadline.after(LOOK_FOR_PARTITIONS);

  Broadcast(
      KafkaConnection kafka,
      Subscription subscription,
      List<TopicPartition> partitions,
      Holdings holdings) {
    this.topics = subscription.topics();
    this.holdings = holdings;
    Map<TopicPartition, Long> start =
        subscription
            .cursor()
            .map(cursor -> after(cursor, partitions))
            .orElseGet(() -> kafka.ends(partitions));
    consumer = kafka.consumer(kafka.properties().consumer());
    consumer.assign(partitions);
    holdings.assign(partitions);
    start.forEach(consumer::seek);
  }

  @Override
  public Consumer<byte[], byte[]> consumer() {
    return consumer;
  }

  @Override
  public CompletableFuture<Void> established() {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public boolean prepare() {
    if (nextLook.passed()) {
      nextLook = Deadline.after(LOOK_FOR_PARTITIONS);
      takeAddedPartitions();
    }
    return true;
  }

  @Override
  public boolean isStarted(TopicPartition partition) {
    return true;
  }

  @Override
  public void commit() {
    holdings.confirm(holdings.progress(false), Deadline.never());
  }

  @Override
  public boolean isEndedBy(RuntimeException error) {
    return false;
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private void takeAddedPartitions() {
    Set<TopicPartition> all = new HashSet<>(consumer.assignment());
    List<TopicPartition> added = new ArrayList<>();
    for (String topic : topics) {
      consumer.partitionsFor(topic).stream()
          .map(info -> new TopicPartition(topic, info.partition()))
          .filter(partition -> !all.contains(partition))
          .forEach(added::add);
    }
    if (all.addAll(added)) {
      consumer.assign(all);
      holdings.assign(added);
      added.forEach(partition -> consumer.seek(partition, 0));
    }
  }

  private static Map<TopicPartition, Long> after(String cursor, List<TopicPartition> partitions) {
    Map<TopicPartition, Long> start = Positions.parse(cursor, partitions);
    if (start.size() < partitions.size()) {
      throw new IllegalArgumentException(
          "The cursor '"
              + cursor
              + "' does not say where to start in each of the topic's "
              + partitions.size()
              + " partitions. Join the last position of each with commas, as in 0:17,1:4, or use a group.");
    }
    start.replaceAll((partition, offset) -> offset + 1);
    return start;
  }
}
