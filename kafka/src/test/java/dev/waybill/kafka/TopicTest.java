package dev.waybill.kafka;

import static dev.waybill.kafka.Fixture.KAFKA;
import static dev.waybill.kafka.Fixture.PATIENCE;
import static dev.waybill.kafka.Fixture.newName;
import static dev.waybill.kafka.Fixture.numbers;
import static dev.waybill.kafka.Fixture.open;
import static dev.waybill.kafka.Fixture.publish;
import static dev.waybill.kafka.Fixture.take;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.FaultProxy.Direction;
import dev.waybill.brokers.process.Command;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.spi.TransportUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicTest {
  private final String topic = newName();

  @Test
  void missingTopicIsCreatedOnFirstUseButNotByInspecting() {
    try (Transport transport = open("partitions=3")) {
      assertThat(transport.inspect(topic).backlog()).hasValue(0);
      assertThat(KAFKA.answer(KAFKA.admin().listTopics().names())).doesNotContain(topic);

      publish(transport, topic, 0, 30);

      assertThat(
              KAFKA
                  .answer(KAFKA.admin().describeTopics(List.of(topic)).allTopicNames())
                  .get(topic)
                  .partitions())
          .hasSize(3);
      assertThat(transport.inspect(topic).backlog()).hasValue(30);
    }
  }

  @Test
  void missingTopicCanBeRefused() {
    try (Transport transport = open("missing-topic=refuse")) {
      assertThatThrownBy(() -> transport.receiver(Subscription.shared(topic, "g")))
          .hasMessageContaining("does not exist");
    }
  }

  @Test
  void nameThatKafkaForbidsIsRefusedWithTheMapping() {
    try (Transport transport = open("")) {
      assertThatThrownBy(() -> transport.publisher("orders:events"))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("topic.orders:events=");
    }
  }

  @Test
  void messageOverTheTopicsLimitIsRejectedAndItsNeighboursAreStored() {
    KAFKA.createTopic(topic, 1, Map.of("max.message.bytes", "2000"));
    try (Transport transport = open("")) {
      Publisher publisher = transport.publisher(topic);
      List<CompletableFuture<Receipt>> sent =
          IntStream.range(0, 50)
              .mapToObj(i -> publisher.publish(Message.of("k", new byte[i == 25 ? 3000 : 100])))
              .toList();

      assertThatThrownBy(publisher::flush).hasMessageContaining("max.message.bytes");
      assertThatThrownBy(sent.get(25)::join)
          .cause()
          .isInstanceOfSatisfying(
              PublishException.class,
              e -> assertThat(e.outcome()).isEqualTo(PublishException.Outcome.REJECTED));
      assertThat(sent).filteredOn(CompletableFuture::isCompletedExceptionally).hasSize(1);
      assertThat(transport.inspect(topic).backlog()).hasValue(49);
    }
  }

  @Test
  void offsetsAwaitABrokerThatHasNotYetHeardOfTheTopic() {
    TopicPartition partition = new TopicPartition(topic, 0);
    try (FaultProxy proxy = KAFKA.openProxy();
        KafkaConnection kafka =
            KafkaConnection.connect(
                TransportUrl.parse(
                    "kafka://" + proxy.address() + "?timeout=30s", new KafkaProvider()))) {
      CompletableFuture<Void> denied =
          proxy.dropWhen(Direction.TO_CLIENT, topic, Direction.TO_SERVER);
      var ends = CompletableFuture.supplyAsync(() -> kafka.ends(List.of(partition)));
      denied.join();
      KAFKA.createTopic(topic, 1, Map.of());
      proxy.heal();

      assertThat(ends.join()).isEqualTo(Map.of(partition, 0L));
    }
  }

  @Test
  void keylessMessagesReachEveryPartitionLongBeforeABatchIsFull() {
    try (Transport transport = open("partitions=4");
        Publisher publisher = transport.publisher(topic)) {
      List<CompletableFuture<Receipt>> receipts =
          Stream.generate(() -> publisher.publish(Message.of(null, new byte[1024])))
              .limit(80)
              .toList();

      assertThat(receipts.stream().map(each -> each.join().position().orElseThrow().charAt(0)))
          .containsOnly('0', '1', '2', '3');
    }
  }

  @Test
  void batchThatTheBufferCannotHoldIsRejected() {
    try (Transport transport = open("buffer.memory=65536&batch.size=131072")) {
      Publisher publisher = transport.publisher(topic);

      assertThatThrownBy(() -> publisher.publish(Message.of("k", "v")).join())
          .cause()
          .hasMessageContaining("65536")
          .isInstanceOfSatisfying(
              PublishException.class,
              e -> assertThat(e.outcome()).isEqualTo(PublishException.Outcome.REJECTED));
      assertThatThrownBy(publisher::flush).isInstanceOf(PublishException.class);
    }
  }

  @Test
  void orderedKeylessMessagesShareOnePartition() {
    try (Transport transport = open("partitions=4&keyless=ordered&batch.size=64")) {
      Publisher publisher = transport.publisher(topic);
      List<CompletableFuture<Receipt>> sent =
          IntStream.range(0, 40)
              .mapToObj(i -> publisher.publish(Message.of(new byte[100])))
              .toList();

      assertThat(sent)
          .extracting(receipt -> receipt.join().position().orElseThrow())
          .isEqualTo(numbers(0, 40).stream().map(offset -> "0:" + offset).toList());
    }
  }

  @Test
  void kcatReadsOurRecordsAndWeReadItsOwn(@TempDir Path folder) throws IOException {
    Optional<Path> kcat = Command.find("kcat");
    Assumptions.assumeTrue(
        kcat.isPresent() || "true".equals(System.getenv("CI")), "kcat is not installed");
    List<String> command =
        List.of(kcat.orElseThrow().toString(), "-q", "-b", KAFKA.address().toString(), "-t", topic);
    Path lines = Files.writeString(folder.resolve("lines"), "clé=thé\ngone=\n");
    try (Transport transport = open("");
        Receiver receiver = transport.receiver(Subscription.broadcast(topic))) {
      run(command, "-P", "-Z", "-K=", "-H", "h=1", "-H", "h=2", "-l", lines.toString());
      assertThat(take(receiver, 2).deliveries())
          .extracting(Delivery::message)
          .containsExactly(
              Message.of("clé", "thé").withHeader("h", "1").withHeader("h", "2"),
              Message.of("gone", "").withHeader("h", "1").withHeader("h", "2"));

      transport.publisher(topic).publish(Message.of("k", "v").withHeader("trace", "7")).join();
      transport.publisher(topic).publish(Message.of("bare".getBytes(UTF_8))).join();
      assertThat(run(command, "-C", "-e", "-o", "2", "-f", "%K|%k|%s|%h;").strip())
          .isEqualTo("1|k|v|trace=7;-1||bare|;");
    }
  }

  private static String run(List<String> command, String... more) throws IOException {
    return Command.of(Stream.concat(command.stream(), Stream.of(more)).toList()).output(PATIENCE);
  }
}
