package dev.waybill.scenarios.steps;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.Sizes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Caps, output buffers and memory. The broker itself trims, disconnects and evicts. */
final class CapacityFaults {
  private static final String DISCONNECTION = "for overcoming of output buffer limits";
  private static final Pattern OUTPUT_BUFFER = Pattern.compile("\\bomem=(\\d+)");
  private static final long KIB = 1024;
  private static final long MIB = KIB * KIB;
  private static final long MOST_KERNEL_BYTES = 64 * MIB;
  private static final Setting<Policy> POLICY =
      Setting.choice("policy", Policy.NOEVICTION, "Redis's maxmemory-policy.");

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
              "await-trim",
              "Proves that the cap removed messages, and singles those out.",
              (stage, given) -> awaitTrim(stage)),
          StepKind.of(
                  "expect-gap",
                  "Demands that the consumer was told of every message that was singled out.",
                  CapacityFaults::expectGap)
              .taking(ConsumerSteps.NAME),
          StepKind.of(
                  "expect-overflow",
                  "Proves that more was published during a stall than an output buffer may hold.",
                  (stage, given) -> expectOverflow(stage))
              .needing(Need.STRAIN),
          StepKind.of(
              "excuse-overflow",
              "Singles out all that was published, if Redis has disconnected a subscriber for its output buffer.",
              (stage, given) ->
                  disconnection(stage)
                      .ifPresent(line -> stage.faults().singleOut(1, stage.workload().lastId()))),
          StepKind.of(
                  "expect-spike",
                  "Proves that an output buffer is over its soft limit and still connected.",
                  (stage, given) -> expectSpike(stage))
              .needing(Need.STRAIN),
          StepKind.of(
                  "exhaust-memory",
                  "Lowers Redis's maxmemory below what it uses.",
                  CapacityFaults::exhaustMemory)
              .taking(POLICY)
              .needing(Need.CONTROL),
          StepKind.of(
              "expect-rejections",
              "Proves that publishes were rejected.",
              (stage, given) -> expectRejections(stage)),
          StepKind.of(
                  "restore-memory",
                  "Lifts Redis's maxmemory.",
                  (stage, given) -> redis(stage).command("CONFIG", "SET", "maxmemory", "0"))
              .needing(Need.CONTROL));

  private enum Policy {
    NOEVICTION,
    ALLKEYS_LRU
  }

  /** Redis's limit for subscribers, in which 0 means none. */
  private record BufferLimit(long hard, long soft, long softSeconds) {
    private static final BufferLimit DEFAULT = new BufferLimit(32 * MIB, 8 * MIB, 60);
    private static final Pattern FORM = Pattern.compile("pubsub (\\d+) (\\d+) (\\d+)");

    static BufferLimit of(Stage stage) {
      if (!stage.plan().has(Trait.REDIS)) {
        return DEFAULT;
      }
      Matcher form =
          FORM.matcher(redis(stage).config().getOrDefault("client-output-buffer-limit", ""));
      return form.find()
          ? new BufferLimit(
              Long.parseLong(form.group(1)),
              Long.parseLong(form.group(2)),
              Long.parseLong(form.group(3)))
          : DEFAULT;
    }

    boolean softActsInTime(long bytes) {
      return soft > 0 && bytes > soft && softSeconds < DEFAULT.softSeconds;
    }
  }

  private CapacityFaults() {}

  private static RedisBroker redis(Stage stage) {
    return stage.venue().redis(stage.topic());
  }

  private static void awaitTrim(Stage stage) {
    Faults faults = stage.faults();
    long published = stage.tally().confirmedCount();
    int cap = stage.plan().parameters().find(Parameters.MAXLEN).orElse(Parameters.MOST_MESSAGES);
    long trimmed = stage.probe().trimmed(published, stage.setup().payloads().size());
    faults.begin("trimmed");
    if (trimmed <= 0) {
      faults.misfire(
          "The cap of %s removed none of the %s of %s. Publish more, or larger ones."
              .formatted(
                  Words.number(cap),
                  Words.count(published, "message"),
                  Words.count(stage.setup().payloads().size(), "byte")));
      return;
    }
    faults.prove(
        "Under a cap of "
            + Words.number(cap)
            + ", the broker removed "
            + Words.number(trimmed)
            + " of "
            + Words.number(published));
    if (stage.plan().settings().containsKey("partitions") && stage.plan().has(Trait.REDIS)) {
      // Each stream has the cap to itself, so its oldest need not be the oldest of all.
      trimmed = published;
    }
    faults.singleOut(1, Math.max(0, Math.min(trimmed, published - cap)));
  }

  private static void expectGap(Stage stage, Values given) {
    Member member = ConsumerSteps.member(stage, given);
    long trimmed = stage.faults().singledOut().getLongCardinality();
    LongSupplier told = () -> member.gaps().stream().mapToLong(Signal::number).sum();
    stage.drain().settle();
    Duration silence = stage.plan().parameters().get(Parameters.DRAIN_TIMEOUT);
    if (!stage.waiter().untilQuiet(() -> silence, () -> told.getAsLong() >= trimmed)) {
      stage.convict(
          "The application was told of "
              + told.getAsLong()
              + " of the "
              + trimmed
              + " messages that were trimmed.");
    }
  }

  private static void expectOverflow(Stage stage) {
    Faults faults = stage.faults();
    BufferLimit limit = BufferLimit.of(stage);
    long bytes = faults.touchedNow() * stage.setup().payloads().size();
    String volume = Words.number(bytes / KIB) + " KiB was published during the stall";
    if (stage.plan().has(Trait.KEPT_WHILE_AWAY) || !stage.plan().has(Trait.REDIS)) {
      if (bytes <= limit.hard() && !limit.softActsInTime(bytes)) {
        faults.misfire("Only " + volume + ", which would fit in a subscriber's output buffer.");
      }
      faults.prove(volume);
      stage.probe().describe().ifPresent(faults::prove);
      return;
    }
    if (limit.hard() > 0 && bytes > limit.hard()) {
      fillKernelBuffers(stage, () -> disconnection(stage).isPresent());
    } else if (limit.softActsInTime(bytes)) {
      fillKernelBuffers(stage, () -> waitingBytes(stage) > limit.soft());
      // Redis looks at the soft limit only when it has more to send.
      stage
          .waiter()
          .untilQuiet(
              () -> Duration.ofSeconds(2 * limit.softSeconds() + 2),
              () -> {
                stage.drain().nudge();
                return disconnection(stage).isPresent();
              });
    }
    faults.prove(volume);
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

  /** The kernel's socket buffers fill before Redis's does, and Linux may grow them to 36 MiB. */
  private static void fillKernelBuffers(Stage stage, BooleanSupplier enough) {
    long size = stage.setup().payloads().size();
    long step = Math.max(1, MIB / size);
    long extra = 0;
    while (extra * size < MOST_KERNEL_BYTES && !enough.getAsBoolean()) {
      stage.workload().send(step, Rate.UNLIMITED);
      stage.workload().awaitOutcomes();
      extra += step;
    }
    if (extra > 0) {
      stage.observe(
          Words.count(extra, "more message")
              + " had to be published, since the kernel's socket buffers took that much first");
    }
  }

  /** The largest output buffer among the subscribers. */
  private static long waitingBytes(Stage stage) {
    return stage.venue().brokers().stream()
        .map(
            node ->
                String.valueOf(((RedisBroker) node).command("CLIENT", "LIST", "TYPE", "pubsub")))
        .flatMap(clients -> OUTPUT_BUFFER.matcher(clients).results())
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .max()
        .orElse(0);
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

  private static void expectSpike(Stage stage) {
    BufferLimit limit = BufferLimit.of(stage);
    fillKernelBuffers(stage, () -> waitingBytes(stage) > limit.soft());
    long waiting = waitingBytes(stage);
    if (disconnection(stage).isPresent()) {
      throw new InconclusiveException(
          "Redis disconnected the subscriber during what was meant to be a short spike.");
    }
    if (waiting <= limit.soft()) {
      stage
          .faults()
          .misfire(
              "The spike left " + waiting + " bytes waiting, which is not over the soft limit.");
      return;
    }
    stage.observe(
        "A short spike to "
            + Words.number(waiting / KIB)
            + " KiB, over the soft limit of "
            + Sizes.format(limit.soft())
            + ", was forgiven");
  }

  private static void exhaustMemory(Stage stage, Values given) {
    RedisBroker redis = redis(stage);
    Policy policy = given.get(POLICY);
    stage.faults().begin(policy == Policy.NOEVICTION ? "out-of-memory" : "eviction");
    redis.command("CONFIG", "SET", "maxmemory-policy", Labels.of(policy));
    redis.command("CONFIG", "SET", "maxmemory", "1");
    if (policy == Policy.ALLKEYS_LRU) {
      stage.waiter().until("Redis to evict", () -> redis.number("DBSIZE") == 0);
      String evicted = redis.info().getOrDefault("evicted_keys", "0");
      if (evicted.equals("0")) {
        stage.faults().misfire("Redis had no key to evict.");
      }
      stage.faults().prove("Redis counts evicted_keys:" + evicted);
    } else {
      stage
          .faults()
          .prove("Redis uses " + redis.info().get("used_memory") + " bytes, with maxmemory at 1");
    }
  }

  private static void expectRejections(Stage stage) {
    stage
        .workload()
        .outcomes()
        .describe(PublishException.Outcome.REJECTED)
        .ifPresentOrElse(
            stage.faults()::prove, () -> stage.faults().misfire("No publish was rejected."));
  }
}
