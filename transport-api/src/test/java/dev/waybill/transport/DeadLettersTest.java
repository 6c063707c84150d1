package dev.waybill.transport;

import static dev.waybill.transport.ScriptedAdapter.counted;
import static dev.waybill.transport.ScriptedAdapter.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.PendingPublish;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class DeadLettersTest extends LoopFixture {
  private static final Duration IDLE = Duration.ofMillis(50);

  @Test
  void originalIsAcknowledgedOnlyOnceItsDeadLetterIsConfirmed() throws Exception {
    fails("a", Integer.MAX_VALUE);
    start("max-deliveries=3&max-message-size=10");
    broker.deliver(delivery("a"), delivery("b"));

    broker.sent.take().reject("Out of memory.", null);
    PendingPublish letter = broker.sent.take();
    awaitRenewals();
    assertThat(events).containsExactly("run a", "run a", "run a");
    letter.confirm(Receipt.PLAIN);

    awaitEvent("ack b");
    assertThat(events).containsSubsequence("dead a", "ack a", "ack b");
    assertThat(heard)
        .anyMatch(event -> event.startsWith("error") && event.endsWith("Out of memory."));
    assertThat(letter.message().keyText()).hasValue("a");
    assertThat(letter.message().headers())
        .startsWith(
            Header.of("waybill-dead-reason", "java.io.IOException: database down"),
            Header.of("waybill-dead-topic", "orders"),
            Header.of("waybill-dead-group", "billing"),
            Header.of("waybill-dead-position", "at-a"),
            Header.of("waybill-dead-attempts", "3"));
  }

  @ParameterizedTest
  @CsvSource({
    // max-deliveries, batch, the broker's count, runs, attempts recorded
    "5, 10, 4, 2, 5",
    "5, 10, 5, 1, 5",
    "5, 10, 6, 0, 5",
    "1, 10, 2, 1, 2",
    "1, 1, 2, 1, 2",
    "1, 10, 3, 0, 2"
  })
  void brokersCountIncludesDeliveriesThatCrashed(
      int max, int batch, int count, int runs, String attempts) throws Exception {
    fails("a", Integer.MAX_VALUE);
    start("max-deliveries=" + max + "&batch=" + batch);
    broker.deliver(counted("a", count));

    PendingPublish letter = broker.sent.take();
    letter.confirm(Receipt.PLAIN);

    awaitEvent("ack a");
    assertThat(runs()).hasSize(runs);
    assertThat(letter.message().headers()).contains(Header.of(DeadLetters.ATTEMPTS, attempts));
  }

  @Test
  void withNoLimitNothingIsGivenUpOn() {
    start("");
    broker.deliver(counted("a", 1000));

    awaitEvent("ack a");

    assertThat(events).containsExactly("run a", "ack a");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void stopWhileTheDeadLetterIsRefusedLeavesTheOriginal(int deliveryCount) throws Exception {
    fails("a", 1);
    start("max-deliveries=1&retry-backoff=1h");
    broker.deliver(counted("a", deliveryCount));

    broker.sent.take().unknown("No answer.", null);
    subscriber.close();

    assertThat(events).endsWith("close").doesNotContain("dead a", "ack a");
  }

  @Test
  void deadLetterThatNobodyHeardIsReportedAsAGap() throws Exception {
    broker.acknowledgement = Acknowledgement.NEVER;
    fails("a", 1);
    start("max-deliveries=5");
    broker.deliver(delivery("a"));

    broker.sent.take().confirm(Receipt.receivedBy(0));

    awaitEvent("ack a");
    assertThat(events).containsExactly("run a", "ack a");
    assertThat(heard).contains("gap orders.dead");
  }

  @Test
  void letterWhoseReturnIsRefusedIsNotAcknowledged() throws Exception {
    transport = broker.open("");
    broker.deliver(delivery("a"));
    CompletableFuture<Long> sendingBack = sendBackUntilItFails();

    broker.sent.take().reject("Out of memory.", null);

    assertThatThrownBy(sendingBack::join).hasCauseInstanceOf(PublishException.class);
    assertThat(events).containsExactly("close");
  }

  @Test
  void sendingBackOutlastsFetchesThatEndEarly() throws Exception {
    transport = broker.open("");
    for (String text : List.of("a", "b")) {
      broker.deliver();
      broker.deliver(delivery(text));
    }
    broker.fetches.add(
        () -> {
          throw new TransportException("The script has ended.");
        });
    CompletableFuture<Long> sendingBack = sendBackUntilItFails();

    broker.sent.take().confirm(Receipt.PLAIN);
    broker.sent.take().confirm(Receipt.PLAIN);

    assertThatThrownBy(sendingBack::join).hasMessageContaining("The script has ended.");
    assertThat(acks()).containsExactly("a", "b");
  }

  @Test
  void anotherPublishersFailureMakesNoSecondDeadLetter() throws Exception {
    fails("a", Integer.MAX_VALUE);
    start("max-deliveries=1");
    broker.deliver(delivery("a"));
    PendingPublish letter = broker.sent.take();

    var unused = transport.publisher("orders.dead").publish(Message.of("other", "other"));
    broker.sent.take().reject("Out of memory.", null);
    letter.confirm(Receipt.PLAIN);

    awaitEvent("ack a");
    assertThat(broker.sent).isEmpty();
  }

  @Test
  void sendingBackEndsThoughTheMessageDiesAgain() {
    transport = Transports.open("memory://?max-deliveries=1&topic.orders=mapped");
    AtomicBoolean mended = new AtomicBoolean();
    Queue<Message> handled = new ConcurrentLinkedQueue<>();
    Handler handler =
        delivery -> {
          assertThat(mended).isTrue();
          handled.add(delivery.message());
        };
    transport.subscribe(Subscription.shared("orders", "billing"), handler, new LoggingListener());
    transport.publisher("orders").publish(Message.of("k", "a").withHeader("own", "1")).join();
    awaitEvent("dead a");

    assertThat(DeadLetters.sendBack(transport, "orders", IDLE)).isEqualTo(1);
    eventually(() -> events.size() == 2);
    mended.set(true);
    assertThat(DeadLetters.sendBack(transport, "orders", IDLE)).isEqualTo(1);

    eventually(() -> !handled.isEmpty());
    assertThat(handled.remove().headers())
        .extracting(Header::name)
        .containsExactly("own", "waybill-sent-back-by");
    assertThat(DeadLetters.sendBack(transport, "orders", IDLE)).isZero();
    assertThat(transport.inspect("mapped.dead").backlog()).hasValue(2);
  }

  private CompletableFuture<Long> sendBackUntilItFails() {
    return CompletableFuture.supplyAsync(
        () -> DeadLetters.sendBack(transport, "orders", Duration.ofHours(1)));
  }
}
