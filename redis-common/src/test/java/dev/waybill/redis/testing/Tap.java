package dev.waybill.redis.testing;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A receiver, with a record of all that it has brought and thrown. */
public final class Tap {
  private static final Duration FETCH_WAIT = Duration.ofMillis(20);

  public final Receiver receiver;
  public final List<Delivery> deliveries = new ArrayList<>();
  public final List<Delivery> revoked = new ArrayList<>();
  public final List<Gap> gaps = new ArrayList<>();
  public final List<TransportException> errors = new ArrayList<>();

  Tap(Receiver receiver) {
    this.receiver = receiver;
  }

  /** Fetches, acknowledging nothing, until that many more have come, and returns those. */
  public List<Delivery> hold(int count) {
    return more(count, false);
  }

  /** Fetches and acknowledges until that many more have come, and returns their texts. */
  public List<String> take(int count) {
    return AdapterFixture.texts(more(count, true));
  }

  /** Fetches and acknowledges until a condition holds. */
  public void takeUntil(Callable<Boolean> condition) {
    fetchUntil(condition, true);
  }

  /** Fetches, acknowledging nothing, until a condition holds. */
  public void holdUntil(Callable<Boolean> condition) {
    fetchUntil(condition, false);
  }

  public Gap awaitGap() {
    takeUntil(() -> !gaps.isEmpty());
    return gaps.get(0);
  }

  public List<String> texts() {
    return AdapterFixture.texts(deliveries);
  }

  public void fetchOnce(boolean acknowledge) {
    try {
      Fetched fetched = receiver.fetch(FETCH_WAIT);
      deliveries.addAll(fetched.deliveries());
      revoked.addAll(fetched.revoked());
      gaps.addAll(fetched.gaps());
      if (acknowledge) {
        receiver.acknowledge(fetched.deliveries());
      }
    } catch (TransportException e) {
      errors.add(e);
    }
  }

  private List<Delivery> more(int count, boolean acknowledge) {
    int before = deliveries.size();
    fetchUntil(() -> deliveries.size() >= before + count, acknowledge);
    return List.copyOf(deliveries.subList(before, deliveries.size()));
  }

  private void fetchUntil(Callable<Boolean> condition, boolean acknowledge) {
    AdapterFixture.eventually(
        () -> {
          if (!condition.call()) {
            fetchOnce(acknowledge);
          }
          return condition.call();
        });
  }
}
