package dev.waybill.scenarios.client;

import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.transport.Handler;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A consumer in this process. */
public final class RecordingConsumer implements Steerable {
  private final Site site;
  private final Gate gate;

  private RecordingConsumer(Site site, Gate gate) {
    this.site = site;
    this.gate = gate;
  }

  /** Returns once it has subscribed. */
  public static RecordingConsumer start(
      ConsumerSpec spec, HistoryWriter history, Consumer<Signal> signals) {
    Site site = new Site(spec.place());
    Gate gate = new Gate(signals);
    if (spec.hold() != null) {
      gate.arm(spec.hold());
    }
    ConsumerLog log = history.consumer(spec.judgedAs(), site.name());
    Work work = new Work(spec, log, gate, signals);
    try {
      String raw = spec.clients().consumer();
      if (raw == null) {
        subscribe(site, work, spec.clients().handler());
      } else {
        site.closing(
            new PollingThread(Instances.of(RawConsumer.class, raw).open(site, work), signals));
      }
    } catch (RuntimeException e) {
      site.close();
      throw e;
    }
    log.subscribed();
    signals.accept(Signal.of(Signal.Kind.READY, 0));
    return new RecordingConsumer(site, gate);
  }

  private static void subscribe(Site site, Work work, @Nullable String handlerClass) {
    Handler effect = delivery -> work.takeEffect(delivery.message());
    Handler handler =
        handlerClass == null
            ? effect
            : Instances.of(HandlerUnderTest.class, handlerClass).create(site, effect);
    site.closing(
        site.transport()
            .subscribe(
                site.subscription(),
                delivery -> work.handle(delivery.message(), () -> handler.handle(delivery)),
                work.listener()));
  }

  @Override
  public void arm(Hold hold) {
    gate.arm(hold);
  }

  @Override
  public void release() {
    gate.release();
  }

  @Override
  public void stop() {
    gate.release();
    site.close();
  }
}
