package dev.waybill.transport;

import static dev.waybill.transport.LoopFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.transport.PublishException.Outcome;
import dev.waybill.transport.spi.PendingPublish;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored") // What a flush says of ignored futures is under test.
final class PublisherTest {
  private static final Message TEN_BYTES = Message.of(new byte[10]);

  private final ScriptedAdapter broker = new ScriptedAdapter();

  @ParameterizedTest
  @ValueSource(strings = {"window=2", "window-size=29"})
  void fullWindowMakesTheCallerWaitEvenIfAFutureIsCancelled(String limit) throws Exception {
    Publisher publisher = broker.open(limit).publisher("orders");
    publisher.publish(TEN_BYTES).cancel(false);
    publisher.publish(TEN_BYTES);

    Thread third = blockedIn(() -> publisher.publish(TEN_BYTES));
    assertThat(broker.sent).hasSize(2);
    broker.sent.take().confirm(Receipt.PLAIN);

    third.join();
    assertThat(broker.sent).hasSize(2);
  }

  @Test
  void messageLargerThanTheWindowGoesAlone() {
    broker.open("window-size=5").publisher("orders").publish(TEN_BYTES);

    assertThat(broker.sent).hasSize(1);
  }

  @Test
  void flushWaitsForEarlierPublishesAndNotForLaterOnes() throws Exception {
    Publisher publisher = broker.open("").publisher("orders");
    publisher.publish(TEN_BYTES);
    PendingPublish earlier = broker.sent.take();
    AtomicBoolean doneAtReturn = new AtomicBoolean();
    Thread flusher =
        blockedIn(
            () -> {
              publisher.flush();
              doneAtReturn.set(earlier.isDone());
            });
    publisher.publish(TEN_BYTES);
    publisher.publish(TEN_BYTES);

    broker.sent.take().confirm(Receipt.PLAIN);
    earlier.confirm(Receipt.PLAIN);

    flusher.join();
    assertThat(doneAtReturn).isTrue();
  }

  @Test
  void eachPublisherHearsOfAFailureOnceAndTheFirstOutcomeCounts() {
    Transport transport = broker.open("");
    Publisher first = transport.publisher("orders");
    Publisher second = transport.publisher("orders");
    CompletableFuture<Receipt> future = first.publish(TEN_BYTES);
    first.publish(TEN_BYTES);
    List<PendingPublish> batch = List.copyOf(broker.sent);
    batch.get(0).reject("Full.", null);
    PendingPublish.unknownAll(batch, "No answer.", null);
    PendingPublish.confirmAll(batch, index -> Receipt.PLAIN);

    for (Publisher publisher : List.of(second, first)) {
      assertThatThrownBy(publisher::flush)
          .hasMessage("Publishing to 'orders' failed (1 rejected, 1 unknown). No answer.")
          .isInstanceOfSatisfying(
              PublishException.class, e -> assertThat(e.outcome()).isEqualTo(Outcome.UNKNOWN));
      publisher.flush();
    }
    assertThatThrownBy(future::join).hasRootCauseMessage("Full.");
    transport.close();
  }

  @Test
  void closingTheTransportReportsAFailureThatNobodyLookedAt() {
    Transport transport = broker.open("max-message-size=9");
    transport.publisher("orders").publish(TEN_BYTES);

    assertThatThrownBy(transport::close)
        .hasMessageContaining("10 bytes is larger than max-message-size=9");
    assertThat(broker.sent).isEmpty();
    assertThat(broker.adapterClosed).isTrue();
  }

  @Test
  void interruptWhileWaitingRejectsThePublish() {
    Publisher publisher = broker.open("window=1").publisher("orders");
    publisher.publish(TEN_BYTES);

    Thread.currentThread().interrupt();
    CompletableFuture<Receipt> second = publisher.publish(TEN_BYTES);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(second).isCompletedExceptionally();
    assertThat(broker.sent).hasSize(1);
  }

  @Test
  void manyThreadsThroughASmallWindowLoseNothing() throws Exception {
    try (Transport transport = Transports.open("memory://?window=2")) {
      Publisher publisher = transport.publisher("orders");
      Runnable work =
          () -> {
            for (int i = 0; i < 500; i++) {
              publisher.publish(TEN_BYTES);
              publisher.flush();
            }
          };
      List<Thread> threads = Stream.generate(() -> new Thread(work)).limit(4).toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
      assertThat(transport.inspect("orders").backlog()).hasValue(2000);
    }
  }

  private static Thread blockedIn(Runnable call) {
    Thread thread = new Thread(call);
    thread.start();
    eventually(
        () ->
            EnumSet.of(Thread.State.WAITING, Thread.State.TIMED_WAITING)
                .contains(thread.getState()));
    return thread;
  }
}
