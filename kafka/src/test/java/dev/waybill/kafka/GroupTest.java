package dev.waybill.kafka;

import static dev.waybill.kafka.Fixture.KAFKA;
import static dev.waybill.kafka.Fixture.PATIENCE;
import static dev.waybill.kafka.Fixture.commits;
import static dev.waybill.kafka.Fixture.committed;
import static dev.waybill.kafka.Fixture.eventually;
import static dev.waybill.kafka.Fixture.members;
import static dev.waybill.kafka.Fixture.newName;
import static dev.waybill.kafka.Fixture.numbers;
import static dev.waybill.kafka.Fixture.open;
import static dev.waybill.kafka.Fixture.publish;
import static dev.waybill.kafka.Fixture.take;
import static dev.waybill.kafka.Fixture.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest {
  private final String topic = newName();
  private final String group = newName();
  private final Subscription shared = Subscription.shared(topic, group);

  @Test
  void onlyTheAcknowledgedPrefixIsCommittedAndWithItsEpoch() {
    try (Transport transport = open("")) {
      publish(transport, topic, 0, 5);
      try (Receiver receiver = transport.receiver(shared)) {
        List<Delivery> got = take(receiver, 5).deliveries();
        receiver.acknowledge(List.of(got.get(4), got.get(1), got.get(0), got.get(3)));
      }
      assertThat(commits(group).values())
          .containsExactly(new OffsetAndMetadata(2, Optional.of(0), "waybill/1 handed-out=3"));

      publish(transport, topic, 5, 6);
      try (Receiver receiver = transport.receiver(shared)) {
        assertThat(take(receiver, 4).deliveries())
            .extracting(Delivery::position, Delivery::redelivered)
            .containsExactly(
                tuple("0:2", true), tuple("0:3", true), tuple("0:4", true), tuple("0:5", false));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void withBatchOfOneEachMessageWaitsForTheCommitBeforeIt(String protocol) {
    try (Transport transport = open("batch=1&group.protocol=" + protocol);
        Receiver receiver = transport.receiver(shared)) {
      publish(transport, topic, 0, 20);
      for (int i = 0; i < 20; i++) {
        List<Delivery> got = take(receiver, 1).deliveries();
        assertThat(texts(got)).containsExactly(Integer.toString(i));
        assertThat(committed(group)).isEqualTo(i);
        receiver.acknowledge(got);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void rebalanceWaitsForWhatIsHeldAndRepeatsNothing(String protocol) {
    try (Transport transport = open("partitions=2&group.protocol=" + protocol);
        Receiver first = transport.receiver(shared)) {
      publish(transport, topic, 0, 20);
      List<Delivery> held = take(first, 20).deliveries();
      try (Receiver second = transport.receiver(shared)) {
        eventually(() -> members(group).size() == 2);
        assertThat(second.fetch(Duration.ofMillis(1500)).deliveries()).isEmpty();
        assertThat(first.renew()).isEmpty();
        first.acknowledge(held);
        eventually(
            () ->
                members(group).stream()
                    .allMatch(member -> member.assignment().topicPartitions().size() == 1));

        publish(transport, topic, 20, 40);
        List<Delivery> later = new ArrayList<>(take(second, 1).deliveries());
        eventually(
            () -> {
              later.addAll(first.fetch(Duration.ZERO).deliveries());
              later.addAll(second.fetch(Duration.ZERO).deliveries());
              return later.size() >= 20;
            });
        assertThat(texts(later)).containsExactlyInAnyOrderElementsOf(numbers(20, 40));
      }
    }
  }

  @Test
  void namedConsumerIsStaticAndStillLeavesWhenItCloses() {
    try (Transport transport = open("lease=10m")) {
      try (Receiver receiver = transport.receiver(shared.as("işçi 1"))) {
        assertThat(receiver.renew()).isEmpty();
        assertThat(members(group))
            .singleElement()
            .satisfies(member -> assertThat(member.groupInstanceId()).isPresent());
      }
      eventually(() -> members(group).isEmpty());
    }
  }

  @Test
  void successorOfTheSameNameTakesOverAtOnceAndTheFirstIsTold() {
    try (Transport transport = open("lease=10m");
        Receiver first = transport.receiver(shared.as("worker"))) {
      publish(transport, topic, 0, 3);
      List<Delivery> held = take(first, 3).deliveries();
      try (Receiver second = transport.receiver(shared.as("worker"))) {
        assertThat(take(second, 3).deliveries()).allMatch(Delivery::redelivered);
        eventually(() -> first.renew().equals(held));
        assertThatThrownBy(() -> first.fetch(PATIENCE))
            .hasMessageContaining("taken this consumer's name");
        assertThatThrownBy(first::close).hasMessageContaining("taken this consumer's name");
      }
    }
  }

  @Test
  void whatRetentionTookFromGroupThatNeverFetchedIsReported() {
    try (Transport transport = open("")) {
      transport.receiver(shared).close();
      publish(transport, topic, 0, 10);
      KAFKA.answer(
          KAFKA
              .admin()
              .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(7)))
              .all());
      assertThat(transport.inspect(topic).risks())
          .anyMatch(risk -> risk.contains("deleted 7 offsets"));

      try (Receiver receiver = transport.receiver(shared)) {
        Fetched fetched = take(receiver, 3);
        assertThat(texts(fetched.deliveries())).isEqualTo(numbers(7, 10));
        assertThat(fetched.gaps()).extracting(Gap::count).containsExactly(OptionalLong.of(7));
      }
    }
  }

  @Test
  void commitBeyondTheLogsEndSkipsNothing() {
    try (Transport transport = open("")) {
      publish(transport, topic, 0, 3);
      KAFKA.answer(
          KAFKA
              .admin()
              .alterConsumerGroupOffsets(
                  group, Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(50)))
              .all());
      try (Receiver receiver = transport.receiver(shared)) {
        Fetched fetched = take(receiver, 3);
        assertThat(texts(fetched.deliveries())).isEqualTo(numbers(0, 3));
        assertThat(fetched.gaps()).hasSize(1);
      }
    }
  }

  @Test
  void abortedRecordsAreNotDeliveredAndMarkersLeaveNoLag() {
    try (Transport transport = open("");
        Receiver receiver = transport.receiver(shared)) {
      Map<String, Object> properties =
          ClientProperties.of("kafka://" + KAFKA.address() + "?timeout=30s").producer();
      properties.put("transactional.id", topic);
      try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(properties)) {
        producer.initTransactions();
        for (String fate : List.of("aborted", "committed")) {
          producer.beginTransaction();
          KAFKA.answer(producer.send(new ProducerRecord<>(topic, fate.getBytes(UTF_8))));
          Runnable end =
              fate.equals("aborted") ? producer::abortTransaction : producer::commitTransaction;
          end.run();
        }
      }
      List<Delivery> got = take(receiver, 1).deliveries();
      receiver.acknowledge(got);

      assertThat(texts(got)).containsExactly("committed");
      eventually(() -> committed(group) == 4);
    }
  }

  @Test
  void groupThatStartsAtTheLatestSkipsOnlyWhatCameBefore() {
    try (Transport transport = open("auto.offset.reset=latest")) {
      publish(transport, topic, 0, 3);
      transport.receiver(shared).close();
      publish(transport, topic, 3, 5);
      try (Receiver receiver = transport.receiver(shared)) {
        assertThat(texts(take(receiver, 2).deliveries())).isEqualTo(numbers(3, 5));
      }
    }
  }

  @Test
  void partitionAddedLaterIsReadWholeEvenByAGroupThatStartedAtTheLatest() {
    try (Transport transport = open("auto.offset.reset=latest&metadata.max.age.ms=4000");
        Receiver receiver = transport.receiver(shared);
        KafkaProducer<byte[], byte[]> producer =
            new KafkaProducer<>(
                ClientProperties.of("kafka://" + KAFKA.address() + "?timeout=30s").producer())) {
      KAFKA.answer(
          KAFKA.admin().createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all());
      KAFKA.answer(producer.send(Records.toRecord(topic, 1, Message.of("k", "early"))));

      assertThat(texts(take(receiver, 1).deliveries())).containsExactly("early");
    }
  }

  @Test
  void leaseThatTheBrokerRefusesIsNamed() {
    try (Transport transport = open("lease=500ms")) {
      assertThatThrownBy(() -> transport.receiver(shared))
          .isInstanceOf(TransportException.class)
          .hasMessageContaining("Set lease between");
    }
  }

  @Test
  void refusalThatEndsTheMembershipIsReportedByEveryFetch() {
    try (Transport transport = open("");
        Transport refused = open("group.protocol=consumer&group.remote.assignor=none-such")) {
      // A group that exists is not waited for.
      transport.receiver(shared).close();
      Receiver receiver = refused.receiver(shared);

      assertThatThrownBy(() -> receiver.fetch(PATIENCE)).hasMessageContaining("none-such");
      assertThatThrownBy(() -> receiver.fetch(Duration.ZERO)).hasMessageContaining("none-such");
      assertThatThrownBy(receiver::close).hasMessageContaining("none-such");
    }
  }

  @Test
  void commitsRememberWhatAnEarlierMemberWithALargerBatchHandedOut() {
    try (Transport larger = open("");
        Transport smaller = open("batch=2")) {
      publish(larger, topic, 0, 10);
      try (Receiver receiver = larger.receiver(shared)) {
        take(receiver, 10);
      }
      try (Receiver receiver = smaller.receiver(shared)) {
        receiver.acknowledge(take(receiver, 2).deliveries());
        eventually(() -> committed(group) == 2);

        assertThat(commits(group).values()).extracting(CommitNote::handedOut).containsExactly(8);
      }
    }
  }

  @Test
  void cursorMustCoverEveryPartition() {
    try (Transport transport = open("partitions=2")) {
      assertThatThrownBy(() -> transport.receiver(Subscription.broadcast(topic).after("0:4")))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("0:17,1:4");
    }
  }
}
