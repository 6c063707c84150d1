package dev.waybill.transport;

import java.util.List;
import java.util.function.BiConsumer;

/** Keeps a listener's exceptions out of the loop, where they would cost messages their ack. */
final class GuardedListener implements Listener {
  private final Listener listener;

  GuardedListener(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void fetched(List<Delivery> deliveries) {
    tell(Listener::fetched, deliveries);
  }

  @Override
  public void handled(Delivery delivery) {
    // Not through tell(), whose call site is too varied to be inlined on this hot path.
    try {
      listener.handled(delivery);
    } catch (Throwable e) {
      error(e);
    }
  }

  @Override
  public void acknowledged(List<Delivery> deliveries) {
    tell(Listener::acknowledged, deliveries);
  }

  @Override
  public void failed(Delivery delivery, Throwable cause) {
    tell((target, failed) -> target.failed(failed, cause), delivery);
  }

  @Override
  public void deadLettered(Delivery delivery) {
    tell(Listener::deadLettered, delivery);
  }

  @Override
  public void gap(Gap gap) {
    tell(Listener::gap, gap);
  }

  @Override
  public void revoked(List<Delivery> deliveries) {
    tell(Listener::revoked, deliveries);
  }

  @Override
  public void error(Throwable cause) {
    try {
      listener.error(cause);
    } catch (Throwable e) {
      LOGGING.error(e);
    }
  }

  private <T> void tell(BiConsumer<Listener, T> event, T subject) {
    try {
      event.accept(listener, subject);
    } catch (Throwable e) {
      error(e);
    }
  }
}
