package dev.waybill.scenarios.client;

import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.ledger.history.HistoryWriter;
import java.util.function.Consumer;

/** A consumer whose messages pass a gate in this process, and are recorded here. */
abstract class GatedConsumer implements Steerable {
  final Work work;

  private final Gate gate;
  private final ConsumerLog log;
  private final Consumer<Signal> signals;

  GatedConsumer(ConsumerSpec spec, HistoryWriter history, Consumer<Signal> signals) {
    this.signals = signals;
    log = history.consumer(spec.judgedAs(), spec.place().name());
    gate = new Gate(signals);
    work = new Work(spec, log, gate, signals);
    if (spec.hold() != null) {
      gate.arm(spec.hold());
    }
  }

  /** Stops it cleanly, once the gate is open. */
  abstract void end();

  final void subscribed() {
    log.subscribed();
    signals.accept(Signal.of(Signal.Kind.READY, 0));
  }

  @Override
  public final void arm(Hold hold) {
    gate.arm(hold);
  }

  @Override
  public final void release() {
    gate.release();
  }

  @Override
  public final void stop() {
    gate.release();
    end();
  }
}
