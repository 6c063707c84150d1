package dev.waybill.scenarios.steps;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.FaultProxy;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Behaviour;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Role;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A seeded mix of the faults that a profile claims to survive, under live traffic. */
final class Chaos {
  private static final Setting<Duration> FOR = PublishSteps.FOR.withDefault("20s");
  private static final int WORKERS = 2;
  private static final int CONFIRMED_BETWEEN_FAULTS = 50;

  static final StepKind STEP =
      StepKind.of(
              "chaos",
              "Runs two workers and a publisher, and injects faults in a seeded order.",
              (stage, given) -> new Chaos(stage).run(given.get(FOR)))
          .taking(FOR)
          .needing(Need.PROXY, Need.CONTROL);

  private final Stage stage;
  private final Random plan;
  private int workersNamed;

  private Chaos(Stage stage) {
    this.stage = stage;
    this.plan = new Random(stage.plan().seed());
  }

  private void run(Duration duration) {
    for (int worker = 0; worker < WORKERS; worker++) {
      start(newName());
    }
    stage.workload().startBackground(PublishSteps.paced(stage, new Values(Map.of())));
    List<Runnable> faults = faults();
    Deque<Runnable> round = new ArrayDeque<>();
    long end = System.nanoTime() + duration.toNanos();
    do {
      if (round.isEmpty()) {
        Collections.shuffle(faults, plan);
        round.addAll(faults);
      }
      PublishSteps.awaitConfirmed(stage, CONFIRMED_BETWEEN_FAULTS);
      round.remove().run();
      NetworkFaults.restore(stage);
      stage.faults().heal();
    } while (System.nanoTime() - end < 0);
    PublishSteps.awaitConfirmed(stage, CONFIRMED_BETWEEN_FAULTS);
  }

  private List<Runnable> faults() {
    List<Runnable> faults =
        new ArrayList<>(
            List.of(
                () -> replace(ConsumerFaults::kill, true),
                () -> replace(ConsumerFaults::kill, false),
                () -> replace(ConsumerFaults::stop, true),
                this::freezeWorker,
                () -> cut(FaultProxy.Cut.FIN),
                () -> cut(FaultProxy.Cut.RST),
                () ->
                    onLink("requests-dropped", proxy -> proxy.drop(FaultProxy.Direction.TO_SERVER)),
                () ->
                    onLink("replies-dropped", proxy -> proxy.drop(FaultProxy.Direction.TO_CLIENT)),
                () -> onLink("link-silent", FaultProxy::silenceExisting),
                this::slowNetwork,
                this::freezeBroker));
    if (stage.plan().has(Trait.WRITES_BEFORE_CONFIRMING)) {
      faults.add(
          () -> {
            BrokerFaults.kill(stage);
            BrokerFaults.restart(stage);
          });
    }
    return faults;
  }

  private void replace(BiConsumer<Stage, Member> ending, boolean sameName) {
    Member member = anyWorker();
    ending.accept(stage, member);
    start(sameName ? member.name() : newName());
  }

  /** Right after another cut, confirmations can still come in while no client is connected. */
  private void cut(FaultProxy.Cut how) {
    stage.waiter().until("a connection to cut", () -> NetworkFaults.cut(stage, how));
  }

  private void freezeWorker() {
    Member member = anyWorker();
    ConsumerFaults.freeze(stage, member);
    pass(stage.plan().lease());
    member.thaw();
  }

  private void onLink(String name, Consumer<FaultProxy> fault) {
    Venue.Link link = plan.nextBoolean() ? Venue.Link.PUBLISHERS : Venue.Link.CONSUMERS;
    FaultProxy proxy = stage.venue().proxy(link);
    long before = proxy.traffic().bytesDropped();
    stage.faults().begin(name);
    fault.accept(proxy);
    pass(timeout());
    stage
        .faults()
        .prove(
            name
                + " for the "
                + Labels.of(link)
                + ": the proxy dropped "
                + Words.count(proxy.traffic().bytesDropped() - before, "byte"));
  }

  private void slowNetwork() {
    NetworkFaults.slow(stage, Duration.ofMillis(50), Duration.ofMillis(50));
    PublishSteps.awaitConfirmed(stage, 2 * CONFIRMED_BETWEEN_FAULTS);
  }

  private void freezeBroker() {
    Broker broker = BrokerFaults.victim(stage);
    stage.faults().begin("broker-frozen");
    stage.faults().prove(broker.freeze());
    try {
      pass(timeout());
    } finally {
      broker.thaw();
    }
  }

  /** Lets from a tenth to one and a half of a time limit pass, so that some faults outlast it. */
  private void pass(Duration limit) {
    stage.waiter().pass(limit.multipliedBy(10L + plan.nextInt(141)).dividedBy(100));
  }

  private Duration timeout() {
    return stage.plan().effective().get(CommonSettings.TIMEOUT);
  }

  private Member anyWorker() {
    return stage.consumers().live().get(plan.nextInt(WORKERS));
  }

  private String newName() {
    return "worker-" + ++workersNamed;
  }

  private void start(String name) {
    // A handler that takes some time has work in hand whenever a fault comes.
    Behaviour busy = new Behaviour(Duration.ofMillis(1), true, 0);
    stage.consumers().start(Role.doomed(name, busy, Optional.empty()));
  }
}
