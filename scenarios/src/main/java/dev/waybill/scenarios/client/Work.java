package dev.waybill.scenarios.client;

import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Listener;
import dev.waybill.transport.Message;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** What a consumer does with each message: it takes its time, records, and stops at the gate. */
public final class Work {
  private final ConsumerSpec spec;
  private final ConsumerLog log;
  private final Gate gate;
  private final Consumer<Signal> signals;

  Work(ConsumerSpec spec, ConsumerLog log, Gate gate, Consumer<Signal> signals) {
    this.spec = spec;
    this.log = log;
    this.gate = gate;
    this.signals = signals;
  }

  /** What happens between the two gates. */
  interface Body<E extends Exception> {
    void run() throws E;
  }

  private void received(Message message, boolean redelivered) {
    ifCounted(message, id -> log.received(id, redelivered));
  }

  /** Takes a batch that has just been read, and returns how many it held. */
  public int receiveAndHandle(List<Message> messages) throws InterruptedException {
    messages.forEach(message -> received(message, false));
    for (Message message : messages) {
      handle(message, () -> takeEffect(message));
    }
    return messages.size();
  }

  <E extends Exception> void handle(Message message, Body<E> body) throws E, InterruptedException {
    long id = spec.payloads().claimedId(message);
    if (id >= Payloads.FIRST_MARKER && spec.payloads().isIntact(message, id)) {
      signals.accept(Signal.of(Signal.Kind.MARKER, id));
      return;
    }
    gate.pass(Hold.Point.BEFORE_HANDLING, id);
    body.run();
    gate.pass(Hold.Point.BEFORE_ACK, id);
  }

  public void acknowledged(List<Message> messages) {
    messages.forEach(message -> ifCounted(message, log::acked));
    signals.accept(Signal.of(Signal.Kind.ACKNOWLEDGED, messages.size()));
  }

  void takeEffect(Message message) {
    long id = spec.payloads().claimedId(message);
    if (id < 0 || !spec.payloads().isIntact(message, id)) {
      record(log::handled, ThreadLocalRandom.current().nextLong(Long.MIN_VALUE, -1));
      signals.accept(Signal.note("A corrupt message arrived, claiming the id " + id + "."));
      return;
    }
    if (id == spec.behaviour().failAt()) {
      throw new IllegalStateException("Message " + id + " is poison.");
    }
    LockSupport.parkNanos(spec.behaviour().nanosFor(id));
    record(log::handled, id);
    signals.accept(Signal.of(Signal.Kind.HANDLED, id));
  }

  /** Records what the handler loop does around the handler. */
  Listener listener() {
    return new Listener() {
      @Override
      public void fetched(List<Delivery> deliveries) {
        deliveries.forEach(delivery -> received(delivery.message(), delivery.redelivered()));
      }

      @Override
      public void acknowledged(List<Delivery> deliveries) {
        Work.this.acknowledged(deliveries.stream().map(Delivery::message).toList());
      }

      @Override
      public void failed(Delivery delivery, Throwable cause) {
        long id = spec.payloads().claimedId(delivery.message());
        signals.accept(new Signal(Signal.Kind.FAILED, id, cause.toString()));
      }

      @Override
      public void deadLettered(Delivery delivery) {
        ifCounted(
            delivery.message(),
            id -> {
              log.deadLettered(id);
              signals.accept(Signal.of(Signal.Kind.DEAD_LETTERED, id));
            });
      }

      @Override
      public void gap(Gap gap) {
        String named =
            gap.positions().isEmpty()
                ? ""
                : " It named "
                    + gap.positions().size()
                    + " positions, from "
                    + gap.positions().get(0)
                    + ".";
        signals.accept(new Signal(Signal.Kind.GAP, gap.count().orElse(0), gap.reason() + named));
      }

      @Override
      public void error(Throwable cause) {
        signals.accept(Signal.note(cause.toString()));
      }
    };
  }

  private void ifCounted(Message message, LongConsumer event) {
    long id = spec.payloads().claimedId(message);
    if (id >= 0 && id < Payloads.FIRST_MARKER) {
      record(event, id);
    }
  }

  /** The handler loop would take a full disk for the handler's failure, and carry on. */
  private void record(LongConsumer event, long id) {
    try {
      event.accept(id);
    } catch (UncheckedIOException e) {
      signals.accept(new Signal(Signal.Kind.UNRECORDED, id, String.valueOf(e.getMessage())));
    }
  }
}
