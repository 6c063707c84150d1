package dev.waybill.transport;

import static dev.waybill.transport.LoopFixture.eventually;
import static dev.waybill.transport.ScriptedAdapter.delivery;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.transport.Guarantees.Acknowledgement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Lanes with no lease keeper and no loop, whose regular rounds would cover for them. */
final class LaneTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final ScriptedAdapter broker = new ScriptedAdapter();
  private final Listener quiet =
      new Listener() {
        @Override
        public void failed(Delivery delivery, Throwable cause) {}
      };
  private final Holdings holdings = new Holdings(broker, quiet);
  private final CountDownLatch gate = new CountDownLatch(1);

  @Test
  void attemptThatOutlastedItsLeaseIsNotRepeatedOnceTheMessageIsAnothers() {
    Delivery delivery = delivery("a");
    broker.renewalInterval = Duration.ZERO;
    broker.lostAtRenewal.add(delivery);
    Lane lane =
        lane(
            attempt -> {
              broker.events.add("run");
              gate.await();
            });
    CompletableFuture<Void> ended = CompletableFuture.runAsync(() -> lane.process(delivery, 1));
    eventually(() -> !broker.events.isEmpty());
    eventually(() -> lane.timer().interruptIfLate(System.nanoTime()));
    gate.countDown();

    ended.join();

    assertThat(broker.events).containsExactly("run");
  }

  @Test
  void waitForIdleLanesEndsAsSoonAsTheyAre() {
    Dispatcher dispatcher = new KeyedDispatcher(List.of(lane(each -> gate.await())), Thread::new);
    dispatcher.dispatch(delivery("a"), 1);
    CompletableFuture<Boolean> idle = new CompletableFuture<>();
    Thread waiting = new Thread(() -> idle.complete(dispatcher.awaitIdle(HOUR)));
    waiting.start();
    eventually(() -> waiting.getState() == Thread.State.TIMED_WAITING);

    gate.countDown();

    assertThat(idle.join()).isTrue();
    dispatcher.close();
  }

  @Test
  void interruptIsNotTakenForIdleLanes() {
    Dispatcher dispatcher = new KeyedDispatcher(List.of(lane(each -> gate.await())), Thread::new);
    dispatcher.dispatch(delivery("a"), 1);
    Thread.currentThread().interrupt();

    boolean idle = dispatcher.awaitIdle(HOUR);

    gate.countDown();
    dispatcher.close();
    assertThat(idle).isFalse();
  }

  private Lane lane(Handler handler) {
    Duration brief = Duration.ofMillis(1);
    LoopSettings settings =
        new LoopSettings(
            Acknowledgement.AFTER_HANDLING, 10, 1, Optional.empty(), brief, brief, HOUR);
    DeadLetters none =
        new DeadLetters(
            Subscription.shared("orders", "billing"),
            topic -> {
              throw new AssertionError("Nothing is given up on.");
            });
    return new Lane(handler, quiet, holdings, none, settings, new StopSignal());
  }
}
