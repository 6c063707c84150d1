package dev.waybill.transport;

import static dev.waybill.transport.ScriptedAdapter.counted;
import static dev.waybill.transport.ScriptedAdapter.delivery;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.transport.Guarantees.Acknowledgement;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HandlerLoopTest extends LoopFixture {
  @Test
  void ackFollowsTheHandlerAndTheListenerHearsEachStep() {
    start("");
    broker.fetches.add(
        () ->
            new Fetched(List.of(delivery("a")), List.of(Gap.of("orders", "Trimmed.")), List.of()));

    awaitEvent("acknowledged a");
    subscriber.close();

    assertThat(events).containsExactly("run a", "ack a", "close");
    assertThat(heard).containsExactly("gap orders", "fetched a", "handled a", "acknowledged a");
    assertThat(subscriber.pending()).isZero();
    assertThat(subscriber.lag()).isEmpty();
  }

  @Test
  void batchIsAcknowledgedBeforeTheNextFetch() {
    broker.deliver(delivery("a"));
    broker.fetches.add(
        () -> {
          events.add("next fetch");
          return Fetched.NOTHING;
        });
    start("");

    awaitEvent("next fetch");

    assertThat(events).containsExactly("run a", "ack a", "next fetch");
  }

  @Test
  void loopKeepsTheProcessAliveWhoeverStartedIt() throws Exception {
    behaviours.put("a", delivery -> events.add("daemon " + Thread.currentThread().isDaemon()));
    Thread starter = new Thread(() -> start(""));
    starter.setDaemon(true);
    starter.start();
    starter.join();
    broker.deliver(delivery("a"));

    awaitEvent("ack a");

    assertThat(events).contains("daemon false");
  }

  @Test
  void errorThatEndsTheLoopIsReportedAndTheReceiverClosed() {
    broker.fetches.add(
        () -> {
          throw new LinkageError("missing class");
        });
    start("");

    awaitEvent("error missing class");

    assertThat(events).containsExactly("close");
  }

  @Test
  void failureIsRetriedInPlaceBeforeLaterMessages() {
    fails("a", 2);
    start("");
    broker.deliver(delivery("a"), delivery("b"));

    awaitEvent("ack b");

    assertThat(runs()).containsExactly("a", "a", "a", "b");
    assertThat(acks()).containsExactly("a", "b");
    assertThat(heard)
        .containsSubsequence("failed a IOException", "failed a IOException", "handled a");
  }

  @Test
  void transportThatStoresNothingReportsAFailureAndMovesOn() {
    broker.acknowledgement = Acknowledgement.NEVER;
    fails("a", 1);
    start("");
    broker.deliver(delivery("a"), delivery("b"));

    awaitEvent("ack b");

    assertThat(runs()).containsExactly("a", "b");
    assertThat(acks()).containsExactly("a", "b");
    assertThat(heard).contains("failed a IOException").doesNotContain("handled a");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void redeliveriesRunAloneAndAreAcknowledgedOneByOne(int concurrency) {
    broker.renewalInterval = Duration.ofHours(1);
    start("concurrency=" + concurrency);
    broker.deliver(counted("a", 1), counted("b", 2), counted("c", 2), counted("d", 1));

    awaitEvent("ack d");

    assertThat(events)
        .containsExactly("run a", "ack a", "run b", "ack b", "run c", "ack c", "run d", "ack d");
    assertThat(broker.renewals).hasValue(0);
  }

  @Test
  void blockedKeyHoldsUpOnlyItself() {
    blocks("a1");
    start("concurrency=2");
    broker.deliver(delivery("a1"), delivery("a2"), delivery("b1"));
    broker.deliver(delivery("b2"));

    awaitEvent("ack b2");
    assertThat(runs()).containsExactlyInAnyOrder("a1", "b1", "b2");
    gate.countDown();

    awaitEvent("ack a2");
    assertThat(acks()).containsExactly("b1", "b2", "a1", "a2");
  }

  @Test
  void redeliveryWaitsForEveryLaneAndNotJustOne() {
    blocks("a");
    start("concurrency=2");
    broker.deliver(delivery("a"), delivery("b1"), counted("b2", 2));

    awaitEvent("ack b1");
    awaitRenewals();
    assertThat(runs()).containsExactlyInAnyOrder("a", "b1");
    gate.countDown();

    awaitEvent("ack b2");
  }

  @Test
  void messagesWithNoKeyUseEveryLane() {
    blocks("same");
    start("concurrency=3");
    broker.deliver(
        Stream.generate(
                () -> new ScriptedAdapter.Scripted(Message.of(null, "same"), OptionalInt.empty()))
            .limit(3)
            .toArray(Delivery[]::new));

    eventually(() -> runs().size() == 3);
    assertThat(acks()).isEmpty();
  }

  @Test
  void nothingIsFetchedWhileTheBatchIsFull() {
    blocks("a");
    broker.deliver(delivery("a"));
    broker.deliver(delivery("b"));
    start("concurrency=2&batch=1");

    awaitEvent("run a");
    awaitRenewals();
    assertThat(broker.fetches).hasSize(1);
    gate.countDown();

    awaitEvent("ack b");
  }

  @Test
  void loopOutlivesTransportErrors() {
    broker.renewalInterval = Duration.ofHours(1);
    broker.failures.add(new TransportException("ack lost"));
    broker.fetches.add(
        () -> {
          throw new TransportException("link down");
        });
    start("batch=1");
    broker.deliver(delivery("a"));
    broker.deliver(delivery("b"));

    awaitEvent("ack b");

    assertThat(heard)
        .containsSubsequence("error link down", "error ack lost")
        .doesNotContain("acknowledged a");
  }

  @Test
  void listenerThatThrowsCostsNoMessage() {
    start(
        "",
        new LoggingListener() {
          @Override
          public void fetched(List<Delivery> deliveries) {
            throw new AssertionError("in fetched");
          }

          @Override
          public void handled(Delivery delivery) {
            throw new IllegalStateException("in handled");
          }

          @Override
          public void error(Throwable cause) {
            super.error(cause);
            throw new IllegalStateException("in error");
          }
        });
    broker.deliver(delivery("a"));

    awaitEvent("ack a");

    assertThat(runs()).containsExactly("a");
    assertThat(heard).contains("error in fetched", "error in handled");
  }

  @Test
  void interruptLeftByAHandlerDoesNotReachTheNext() {
    behaviours.put("a", delivery -> Thread.currentThread().interrupt());
    behaviours.put(
        "b", delivery -> events.add("interrupted " + Thread.currentThread().isInterrupted()));
    start("");
    broker.deliver(delivery("a"), delivery("b"));

    awaitEvent("ack b");

    assertThat(events).contains("interrupted false");
  }
}
