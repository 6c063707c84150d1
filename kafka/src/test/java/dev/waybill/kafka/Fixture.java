package dev.waybill.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** The broker that these tests share, and the steps that most of them take. */
final class Fixture {
  static final KafkaBroker KAFKA =
      LocalBrokers.forTests().kafka(Map.of("auto.create.topics.enable", "false"));
  static final Duration PATIENCE = Duration.ofSeconds(45);

  private Fixture() {}

  static Transport open(String settings) {
    return Transports.open("kafka://" + KAFKA.address() + "?fetch.max.wait.ms=100&" + settings);
  }

  static String newName() {
    return "t-" + UUID.randomUUID();
  }

  /** Publishes the numbers from {@code from} up to {@code to}, each as its own key and value. */
  static void publish(Transport transport, String topic, int from, int to) {
    try (Publisher publisher = transport.publisher(topic)) {
      numbers(from, to).forEach(number -> publisher.publish(Message.of(number, number)).isDone());
    }
  }

  static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  static List<String> texts(List<Delivery> deliveries) {
    return deliveries.stream().map(delivery -> delivery.message().text()).toList();
  }

  static Fetched take(Receiver receiver, int count) {
    Fetched all = new Fetched(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Deadline deadline = Deadline.after(PATIENCE);
    while (all.deliveries().size() < count) {
      assertThat(deadline.passed()).as("waited too long with %s", all).isFalse();
      Fetched fetched = fetchThroughFailures(receiver);
      all.deliveries().addAll(fetched.deliveries());
      all.gaps().addAll(fetched.gaps());
      all.revoked().addAll(fetched.revoked());
    }
    return all;
  }

  static Map<TopicPartition, OffsetAndMetadata> commits(String group) {
    return KAFKA.answer(
        KAFKA.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
  }

  static long committed(String group) {
    return commits(group).values().stream().mapToLong(OffsetAndMetadata::offset).sum();
  }

  static Collection<MemberDescription> members(String group) {
    return KAFKA
        .answer(KAFKA.admin().describeConsumerGroups(List.of(group)).describedGroups().get(group))
        .members();
  }

  static void eventually(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .pollInSameThread()
        .until(condition);
  }

  static Fetched fetchThroughFailures(Receiver receiver) {
    try {
      return receiver.fetch(Duration.ofMillis(100));
    } catch (TransportException e) {
      System.err.println("While fetching: " + e.getMessage());
      return Fetched.NOTHING;
    }
  }
}
