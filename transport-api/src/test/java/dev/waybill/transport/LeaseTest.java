package dev.waybill.transport;

import static dev.waybill.transport.ScriptedAdapter.delivery;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LeaseTest extends LoopFixture {
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void slowHandlerKeepsItsLeaseWhileEarlierWorkIsAcknowledged(int concurrency) {
    blocks("a2");
    start("concurrency=" + concurrency);
    broker.deliver(delivery("a1"), delivery("a2"), delivery("a3"));

    awaitEvent("ack a1");
    awaitRenewals();

    assertThat(acks()).containsExactly("a1");
    assertThat(subscriber.pending()).isEqualTo(2);
  }

  @Test
  void revokedDeliveriesAreNeitherStartedNorAcknowledged() {
    blocks("a");
    Delivery running = delivery("a");
    Delivery waiting = delivery("b");
    start("");
    broker.deliver(running, waiting, delivery("c"));
    awaitEvent("run a");

    broker.lostAtRenewal.add(running);
    awaitEvent("revoked a");
    broker.lostAtRenewal.add(waiting);
    awaitEvent("revoked b");
    gate.countDown();

    awaitEvent("ack c");
    eventually(() -> subscriber.pending() == 0);
    assertThat(runs()).containsExactly("a", "c");
    assertThat(acks()).containsExactly("c");
  }

  @Test
  void revocationByAFetchEndsTheRetries() {
    fails("a", Integer.MAX_VALUE);
    Delivery failing = delivery("a");
    start("concurrency=2");
    broker.deliver(failing);
    awaitEvent("failed a");

    broker.fetches.add(() -> new Fetched(List.of(), List.of(), List.of(failing)));

    eventually(() -> subscriber.pending() == 0);
    assertThat(acks()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void attemptPastTheTimeoutIsRetriedEvenIfItSwallowsTheInterrupt(boolean swallows) {
    behaviours.put(
        "a",
        delivery -> {
          behaviours.remove("a");
          try {
            gate.await();
          } catch (InterruptedException e) {
            if (!swallows) {
              throw e;
            }
          }
        });
    start("handler-timeout=40ms");
    long began = System.nanoTime();
    broker.deliver(delivery("a"));

    awaitEvent("ack a");

    assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThan(Duration.ofMillis(40));
    assertThat(heard)
        .containsSubsequence(
            swallows ? "failed a TimeoutException" : "failed a InterruptedException", "handled a");
    awaitEvent("error A handler ran past handler-timeout=40ms");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void handlerThatIgnoresItsInterruptLosesTheLeaseAndIsLeftBehindOnClose(int concurrency) {
    Semaphore stuck = new Semaphore(0);
    behaviours.put("a", delivery -> stuck.acquireUninterruptibly());
    start("handler-timeout=20ms&timeout=200ms&concurrency=" + concurrency);
    broker.deliver(delivery("a"));
    awaitEvent("error A handler ran past");
    int renewals = broker.renewals.get();

    subscriber.close();

    assertThat(events).containsExactly("run a", "close");
    // One may have been under way.
    assertThat(broker.renewals.get()).isLessThanOrEqualTo(renewals + 1);
    assertThat(heard).anyMatch(event -> event.startsWith("error A handler ignored its interrupt"));
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("waybill-orders-lease")));
    stuck.release();
    awaitEvent("failed a");
    subscriber.close();
    assertThat(events).containsExactly("run a", "close");
  }

  @Test
  void lateHandlerLearnsWhatItLostBeforeGoingOn() {
    Semaphore stuck = new Semaphore(0);
    behaviours.put("a", delivery -> stuck.acquireUninterruptibly());
    Delivery lost = delivery("b");
    start("handler-timeout=20ms");
    broker.deliver(delivery("a"), lost, delivery("c"));
    awaitEvent("error A handler ran past");

    broker.renewalInterval = Duration.ZERO;
    broker.lostAtRenewal.add(lost);
    behaviours.remove("a");
    stuck.release();

    awaitEvent("ack c");
    assertThat(runs()).containsSubsequence("a", "a", "c").doesNotContain("b");
  }
}
