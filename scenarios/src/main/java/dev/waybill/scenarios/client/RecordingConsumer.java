package dev.waybill.scenarios.client;

import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.transport.Handler;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A consumer in this process. */
public final class RecordingConsumer extends GatedConsumer {
  private final Site site;

  private RecordingConsumer(ConsumerSpec spec, HistoryWriter history, Consumer<Signal> signals) {
    super(spec, history, signals);
    site = new Site(spec.place());
  }

  /** Returns once it has subscribed. */
  public static RecordingConsumer start(
      ConsumerSpec spec, HistoryWriter history, Consumer<Signal> signals) {
    RecordingConsumer consumer = new RecordingConsumer(spec, history, signals);
    Site site = consumer.site;
    Work work = consumer.work;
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
    consumer.subscribed();
    return consumer;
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
  void end() {
    site.close();
  }
}
