package dev.waybill.scenarios.steps;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.spi.Sizes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Redis holds for a subscriber that does not read, and the steps that prove its limits acted.
 */
final class OutputBuffer {
  private static final String DISCONNECTION = "for overcoming of output buffer limits";
  private static final Pattern WAITING = Pattern.compile("\\bomem=(\\d+)");
  private static final long KIB = 1024;
  private static final long MIB = KIB * KIB;
  private static final long MOST_KERNEL_BYTES = 64 * MIB;

  static final List<StepKind> STEPS =
      List.of(
          StepKind.of(
                  "expect-overflow",
                  "Proves that more was published during a stall than an output buffer may hold.",
                  (stage, given) -> new OutputBuffer(stage).expectOverflow())
              .needing(Need.STRAIN),
          StepKind.of(
                  "expect-spike",
                  "Proves that an output buffer is over its soft limit and still connected.",
                  (stage, given) -> new OutputBuffer(stage).expectSpike())
              .needing(Need.STRAIN),
          StepKind.of(
              "excuse-overflow",
              "Singles out all that was published, if Redis has disconnected a subscriber for its output buffer.",
              (stage, given) ->
                  disconnection(stage)
                      .ifPresent(line -> stage.faults().singleOut(1, stage.workload().lastId()))));

  private final Stage stage;
  private final Limit limit;
  private final long size;
  private long extra;

  /** Redis's limit for subscribers, in which 0 means none. */
  private record Limit(long hard, long soft, long softSeconds) {
    private static final Limit DEFAULT = new Limit(32 * MIB, 8 * MIB, 60);
    private static final Pattern FORM = Pattern.compile("pubsub (\\d+) (\\d+) (\\d+)");

    static Limit of(RedisBroker redis) {
      Matcher form = FORM.matcher(redis.config().getOrDefault("client-output-buffer-limit", ""));
      return form.find()
          ? new Limit(
              Long.parseLong(form.group(1)),
              Long.parseLong(form.group(2)),
              Long.parseLong(form.group(3)))
          : DEFAULT;
    }

    boolean softActsInTime(long bytes) {
      return soft > 0 && bytes > soft && softSeconds < DEFAULT.softSeconds;
    }
  }

  private OutputBuffer(Stage stage) {
    this.stage = stage;
    this.limit =
        stage.plan().has(Trait.REDIS)
            ? Limit.of(stage.venue().redis(stage.topic()))
            : Limit.DEFAULT;
    this.size = stage.setup().payloads().size();
  }

  private void expectOverflow() {
    Faults faults = stage.faults();
    long bytes = faults.touchedNow() * size;
    String volume = Words.number(bytes / KIB) + " KiB was published during the stall";
    faults.prove(volume);
    if (stage.plan().has(Trait.KEPT_WHILE_AWAY) || !stage.plan().has(Trait.REDIS)) {
      if (bytes <= limit.hard() && !limit.softActsInTime(bytes)) {
        faults.misfire("Only " + volume + ", which would fit in a subscriber's output buffer.");
      }
      stage.probe().describe().ifPresent(faults::prove);
      return;
    }
    if (limit.hard() > 0 && bytes > limit.hard()) {
      publishUntil(this::disconnected);
    } else if (limit.softActsInTime(bytes)) {
      stayOverSoftLimit();
    }
    observeExtra();
    disconnection(stage)
        .ifPresentOrElse(
            line -> faults.prove("Redis logged: " + line),
            () ->
                faults.misfire(
                    "Redis did not disconnect the subscriber: "
                        + volume
                        + ", and its limit is "
                        + Sizes.format(limit.hard())
                        + "."));
  }

  private void stayOverSoftLimit() {
    stage
        .waiter()
        .untilQuiet(
            () -> Duration.ofSeconds(2 * limit.softSeconds() + 2),
            () -> {
              // The kernel can take more at any time, which would end Redis's countdown.
              publishUntil(() -> waitingBytes() > limit.soft() || disconnected());
              // Redis looks at the soft limit only when it has more to send.
              stage.drain().nudge();
              return disconnected();
            });
  }

  private void expectSpike() {
    AtomicLong waiting = new AtomicLong();
    publishUntil(() -> waiting.updateAndGet(unused -> waitingBytes()) > limit.soft());
    observeExtra();
    if (disconnected()) {
      throw new InconclusiveException(
          "Redis disconnected the subscriber during what was meant to be a short spike.");
    }
    if (waiting.get() <= limit.soft()) {
      stage
          .faults()
          .misfire(
              "The spike left " + waiting + " bytes waiting, which is not over the soft limit.");
    } else {
      stage.observe(
          "A short spike to "
              + Words.number(waiting.get() / KIB)
              + " KiB, over the soft limit of "
              + Sizes.format(limit.soft())
              + ", was forgiven");
    }
  }

  /** The kernel's socket buffers fill before Redis's does, and Linux may grow them to 36 MiB. */
  private void publishUntil(BooleanSupplier enough) {
    long step = Math.max(1, MIB / size);
    while (!enough.getAsBoolean() && extra * size < MOST_KERNEL_BYTES) {
      stage.workload().send(step, Rate.UNLIMITED);
      stage.workload().awaitOutcomes();
      extra += step;
    }
  }

  private void observeExtra() {
    if (extra > 0) {
      stage.observe(
          Words.count(extra, "more message")
              + " had to be published, since the kernel's socket buffers took that much first");
    }
  }

  /** The largest output buffer among the subscribers. */
  private long waitingBytes() {
    return stage.venue().brokers().stream()
        .map(
            node ->
                String.valueOf(((RedisBroker) node).command("CLIENT", "LIST", "TYPE", "pubsub")))
        .flatMap(clients -> WAITING.matcher(clients).results())
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .max()
        .orElse(0);
  }

  private boolean disconnected() {
    return disconnection(stage).isPresent();
  }

  /** Redis 7.0 has no counter for this, only the log line. Its dump of the client is left out. */
  private static Optional<String> disconnection(Stage stage) {
    return stage.venue().brokers().stream()
        .flatMap(broker -> broker.logText().lines())
        .filter(line -> line.contains(DISCONNECTION))
        .findFirst()
        .map(
            line ->
                line.replaceFirst(
                    ".*?(Client id=\\d+) .*(omem=\\d+) .*? ((scheduled to be )?closed .*)",
                    "$1 $2 $3"));
  }
}
