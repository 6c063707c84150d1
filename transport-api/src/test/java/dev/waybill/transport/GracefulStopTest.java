package dev.waybill.transport;

import static dev.waybill.transport.ScriptedAdapter.counted;
import static dev.waybill.transport.ScriptedAdapter.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.transport.Guarantees.Acknowledgement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class GracefulStopTest extends LoopFixture {
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void closeWaitsForTheRunningHandlerAndStartsNoOther(int concurrency) throws Exception {
    blocks("a1");
    start("concurrency=" + concurrency);
    broker.deliver(delivery("a1"), delivery("a2"));
    awaitEvent("run a1");
    AtomicBoolean interruptKept = new AtomicBoolean();
    Thread closer =
        new Thread(
            () -> {
              Thread.currentThread().interrupt();
              subscriber.close();
              interruptKept.set(Thread.interrupted());
              events.add("returned");
            });

    closer.start();
    eventually(() -> closer.getState() == Thread.State.TIMED_WAITING);
    awaitRenewals();
    gate.countDown();
    closer.join();

    assertThat(events).containsExactly("run a1", "ack a1", "close", "returned");
    assertThat(interruptKept).isTrue();
    assertThat(subscriber.pending()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"NEVER", "ON_FETCH"})
  void whatCannotBeHandedBackIsHandledFirst(Acknowledgement acknowledgement) {
    broker.acknowledgement = acknowledgement;
    broker.readAhead.add(delivery("c"));
    behaviours.put("a", delivery -> subscriber.close());
    start("");
    broker.deliver(delivery("a"), delivery("b"));

    awaitEvent("close");

    assertThat(runs()).containsExactly("a", "b", "c");
    assertThat(acks()).containsExactly("a", "b", "c");
  }

  @Test
  void failureToDrainIsReportedAndTheReceiverStillCloses() {
    broker.renewalInterval = Duration.ofHours(1);
    start("");
    broker.failures.add(new TransportException("link down"));

    subscriber.close();

    assertThat(heard).containsExactly("error link down");
    assertThat(events).containsExactly("close");
  }

  @Test
  void failingMessageIsLeftForTheNextConsumerAndNothingOvertakesIt() {
    fails("a", Integer.MAX_VALUE);
    start("retry-backoff=1h");
    broker.deliver(counted("a", 2), counted("b", 2));
    awaitEvent("failed a");

    subscriber.close();

    assertThat(events).containsExactly("run a", "close");
  }

  @Test
  void redeliveryThatWasCountedIsTriedEvenWhenStopping() {
    behaviours.put("a", delivery -> subscriber.close());
    start("");
    broker.deliver(counted("a", 2), counted("b", 2), counted("c", 1));

    awaitEvent("close");

    assertThat(acks()).containsExactly("a", "b");
  }

  @Test
  void closingTheTransportStopsItsSubscribersAndTheirThreads() {
    start("concurrency=2");
    broker.deliver(delivery("a"), delivery("b"));
    eventually(() -> acks().size() == 2);

    transport.close();

    assertThat(events).endsWith("close");
    assertThat(broker.adapterClosed).isTrue();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("waybill-orders"));
    assertThatThrownBy(() -> transport.publisher("orders")).hasMessageContaining("is closed");
  }

  @Test
  void secondCloseWaitsForTheFirst() throws Exception {
    blocks("a");
    start("");
    broker.deliver(delivery("a"));
    awaitEvent("run a");
    Runnable close =
        () -> {
          transport.close();
          events.add("returned");
        };
    List<Thread> closers = List.of(new Thread(close), new Thread(close));
    closers.forEach(Thread::start);

    eventually(
        () -> closers.stream().noneMatch(closer -> closer.getState() == Thread.State.RUNNABLE));
    gate.countDown();
    for (Thread closer : closers) {
      closer.join();
    }

    assertThat(events).containsExactly("run a", "ack a", "close", "returned", "returned");
  }

  @Test
  void subscriptionThatOpensDuringACloseIsClosedToo() {
    broker.whileSubscribing = () -> transport.close();

    assertThatThrownBy(() -> start("")).hasMessageContaining("is closed");

    assertThat(events).containsExactly("close");
  }

  @Test
  void handlerIsToldThatItCannotCloseItsTransport() {
    behaviours.put("a", delivery -> transport.close());
    start("retry-backoff=1h");
    broker.deliver(delivery("a"));

    awaitEvent("failed a IllegalStateException");

    assertThat(broker.adapterClosed).isFalse();
  }
}
