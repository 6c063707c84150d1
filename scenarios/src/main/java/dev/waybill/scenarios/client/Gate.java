package dev.waybill.scenarios.client;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a consumer once, at the point that it was armed for, until it is released. */
final class Gate {
  private final Consumer<Signal> signals;
  private @Nullable Hold armed;
  private boolean holding;

  Gate(Consumer<Signal> signals) {
    this.signals = signals;
  }

  synchronized void arm(Hold hold) {
    armed = hold;
  }

  /** Lets a held consumer go on, and disarms. */
  synchronized void release() {
    armed = null;
    holding = false;
    notifyAll();
  }

  /** Returns at once, unless this is the point to hold at or another handler is being held. */
  synchronized void pass(Hold.Point point, long id) throws InterruptedException {
    if (armed != null && armed.catches(point, id)) {
      armed = null;
      holding = true;
      signals.accept(Signal.of(Signal.Kind.HELD, id));
    }
    while (holding) {
      wait();
    }
  }
}
