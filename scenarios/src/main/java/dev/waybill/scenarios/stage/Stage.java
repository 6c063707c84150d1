package dev.waybill.scenarios.stage;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.scenarios.client.Background;
import dev.waybill.scenarios.client.Payloads;
import dev.waybill.scenarios.client.Place;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Step;
import dev.waybill.scenarios.probe.Probe;
import dev.waybill.scenarios.probe.Probes;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** One run of one cell: everything that a step can act on. One thread runs the steps. */
public final class Stage implements AutoCloseable {
  private final Setup setup;
  private final Site site;
  private final Tally tally = new Tally();
  private final Duration takeoverTime;
  private final Waiter waiter;
  private final Workload workload;
  private final Consumers consumers;
  private final Faults faults;
  private final Drain drain;
  private final List<String> observations = new CopyOnWriteArrayList<>();
  private final List<String> brokenClaims = new ArrayList<>();
  private final Map<String, Probe> movedGroups = new HashMap<>();
  private final Map<Class<?>, AutoCloseable> props = new HashMap<>();
  private final Instant began = Instant.now();
  private List<Step> upcoming = List.of();
  private boolean stalled;

  private Stage(Setup setup, Site site) {
    this.setup = setup;
    this.site = site;
    takeoverTime = setup.probe().takeoverTime(setup.plan().lease());
    waiter = new Waiter(tally, takeoverTime);
    waiter.watch(setup.venue()::death);
    int messages = setup.plan().parameters().get(Parameters.MESSAGES);
    workload = new Workload(setup.publisher("publisher"), setup.history(), messages, tally, waiter);
    consumers = new Consumers(setup, tally, waiter);
    faults = new Faults(setup.history(), workload::lastId);
    drain = new Drain(this);
  }

  /** Connects to the venue and opens the history. */
  public static Stage open(CellPlan plan, Venue venue, String prefix, Path history, Path logs) {
    String topic = Setup.topic(plan, prefix);
    Site site = new Site(new Place(venue.url(Venue.Link.DIRECT), topic, null, "harness"));
    try {
      Payloads payloads =
          new Payloads(
              plan.seed(),
              plan.parameters().get(Parameters.SIZE).intValue(),
              plan.parameters().get(Parameters.KEYS),
              plan.subject().template());
      Probe probe = site.closing(Probes.open(plan, venue, topic));
      HistoryWriter writer = site.closing(HistoryWriter.open(history));
      return new Stage(
          new Setup(plan, venue, probe, prefix, payloads, history, writer, new CellLog(logs)),
          site);
    } catch (RuntimeException e) {
      site.close();
      throw e;
    }
  }

  public Setup setup() {
    return setup;
  }

  public CellPlan plan() {
    return setup.plan();
  }

  public Venue venue() {
    return setup.venue();
  }

  public Probe probe() {
    return setup.probe();
  }

  /** The probe of the broker that a group is on, which a migration changes. */
  public Probe probeOf(String group) {
    return movedGroups.getOrDefault(group, probe());
  }

  public void moveGroup(String group, Probe to) {
    movedGroups.put(group, to);
  }

  /** The one object of a kind that several steps share. It is closed with the stage. */
  public <T extends AutoCloseable> T prop(Class<T> kind, Function<Stage, T> make) {
    return kind.cast(props.computeIfAbsent(kind, unused -> closing(make.apply(this))));
  }

  public String topic() {
    return setup.topic();
  }

  public Tally tally() {
    return tally;
  }

  public Waiter waiter() {
    return waiter;
  }

  public Workload workload() {
    return workload;
  }

  public Consumers consumers() {
    return consumers;
  }

  public Faults faults() {
    return faults;
  }

  public Drain drain() {
    return drain;
  }

  /**
   * How long a dead consumer's work may take to reach another: a lease, unless the broker has the
   * say.
   */
  Duration takeoverTime() {
    return takeoverTime;
  }

  public Instant began() {
    return began;
  }

  /** The harness's own transport, which no fault of the network touches. */
  public Transport direct() {
    return site.transport();
  }

  /** Has something closed with the stage. */
  public <T extends AutoCloseable> T closing(T resource) {
    return site.closing(resource);
  }

  /** The steps after the present one. */
  public List<Step> upcoming() {
    return upcoming;
  }

  public void setUpcoming(List<Step> steps) {
    upcoming = steps;
  }

  /** Notes something for the report that is neither a count nor proof of a fault. */
  public void observe(String sentence) {
    observations.add(sentence.endsWith(".") ? sentence : sentence + ".");
  }

  public List<String> observations() {
    return observations.stream().distinct().toList();
  }

  /** The profile has broken a promise that is not one of the five counts. */
  public void convict(String reason) {
    brokenClaims.add(reason);
  }

  public List<String> brokenClaims() {
    return List.copyOf(brokenClaims);
  }

  /**
   * A step has proved that the consumer will never get further, so there is no drain to wait for.
   */
  public void giveUp() {
    stalled = true;
  }

  public boolean isStalled() {
    return stalled;
  }

  void requireHealthyBrokers() {
    venue()
        .trouble()
        .ifPresent(
            reason -> {
              throw new InconclusiveException(reason);
            });
  }

  /** Heals, drains and stops, so that loss can be judged. */
  public void finish() {
    workload.stopBackground();
    for (Member member : consumers.live()) {
      if (!member.isRunning()) {
        member.thaw();
      }
      member.release();
    }
    if (faults.isOpen()) {
      venue().proxies().forEach(FaultProxy::heal);
    }
    faults.heal();
    workload.awaitOutcomes();
    if (!stalled && !consumers.all().isEmpty()) {
      if (consumers.live().isEmpty()) {
        throw new InconclusiveException(
            "The scenario ends with no consumer running, so loss cannot be judged. Add 'start-consumer'.");
      }
      drain.settle();
    }
    consumers.stopAll();
    waiter.checkAlarms();
    requireHealthyBrokers();
  }

  /** Ends every client, so that the history is complete. */
  public void endClients() {
    List<Runnable> endings = new ArrayList<>(List.of(workload::close));
    consumers.all().forEach(member -> endings.add(member::abandon));
    for (Runnable ending : endings) {
      try {
        Background.run("end", ending).get(1, TimeUnit.MINUTES);
      } catch (ExecutionException | TimeoutException e) {
        setup.log().write("A client did not end cleanly: " + e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    try {
      site.close();
    } catch (TransportException onlyMarkers) {
      // The harness's own transport publishes nothing but markers, which may fail.
    }
  }
}
