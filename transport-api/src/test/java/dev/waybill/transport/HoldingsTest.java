package dev.waybill.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

final class HoldingsTest {
  private final ScriptedAdapter broker = new ScriptedAdapter();
  private final Delivery delivery = ScriptedAdapter.delivery("a");
  private final Holdings holdings =
      new Holdings(
          broker,
          new Listener() {
            @Override
            public void error(Throwable cause) {}
          });

  @Test
  void renewalIsDueEachIntervalAndAQuarterOfOneAfterAFailure() {
    broker.renewalInterval = Duration.ofHours(8);
    long start = System.nanoTime();

    broker.failures.add(new TransportException("link down"));

    List<Integer> renewedAtHour = new ArrayList<>();
    for (int hour = 0; hour < 24; hour++) {
      fetch();
      holdings.dropped(delivery);
      holdings.renewIfDue(start + TimeUnit.HOURS.toNanos(hour));
      if (broker.renewals.getAndSet(0) > 0) {
        renewedAtHour.add(hour);
      }
    }

    assertThat(renewedAtHour).containsExactly(8, 10, 18);
  }

  @Test
  void closeAcknowledgesWhatIsFinished() {
    fetch();
    holdings.finished(delivery);

    holdings.close();

    assertThat(broker.events).containsExactly("ack a", "close");
  }

  @Test
  void revocationOfWhatIsNoLongerHeldIsForgotten() {
    broker.fetches.add(() -> new Fetched(List.of(), List.of(), List.of(delivery)));
    holdings.fetch(Duration.ZERO);
    broker.fetches.add(
        () -> new Fetched(List.of(), List.of(), List.of(ScriptedAdapter.delivery("b"))));

    holdings.fetch(Duration.ZERO);

    assertThat(holdings.isRevoked(delivery)).isFalse();
  }

  @Test
  void interruptShortensAPauseAndIsNoStop() {
    Thread.currentThread().interrupt();

    assertThat(new StopSignal().pause(Duration.ofHours(1))).isTrue();
  }

  @Test
  void interruptDoesNotHideAStop() {
    StopSignal stop = new StopSignal();
    stop.raise();
    Thread.currentThread().interrupt();

    assertThat(stop.pause(Duration.ofHours(1))).isFalse();
  }

  private void fetch() {
    broker.deliver(delivery);
    holdings.fetch(Duration.ZERO);
  }
}
