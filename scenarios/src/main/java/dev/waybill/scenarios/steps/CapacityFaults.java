package dev.waybill.scenarios.steps;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;

/** Caps and memory. The broker itself trims and evicts. */
final class CapacityFaults {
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
