package dev.waybill.scenarios.stage;

import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Background;
import dev.waybill.scenarios.client.Place;
import dev.waybill.scenarios.client.PublisherSpec;
import dev.waybill.scenarios.client.RecordingPublisher;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Receipt;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Numbers a cell's messages from 1 and publishes them, in steps or in the background. */
public final class Workload implements AutoCloseable {
  private final HistoryWriter history;
  private final Tally tally;
  private final Waiter waiter;
  private final AtomicLong lastId = new AtomicLong();
  private final Outcomes outcomes = new Outcomes();
  private PublisherSpec spec;
  private @Nullable RecordingPublisher publisher;
  private @Nullable CompletableFuture<Void> background;
  private Rate backgroundRate = Rate.UNLIMITED;
  private volatile boolean flowing;
  private int budget;

  Workload(PublisherSpec spec, HistoryWriter history, int messages, Tally tally, Waiter waiter) {
    this.spec = spec;
    this.history = history;
    this.budget = messages;
    this.tally = tally;
    this.waiter = waiter;
  }

  /** What the publisher was told, for evidence. */
  public final class Outcomes implements RecordingPublisher.Outcomes {
    private final Map<PublishException.Outcome, Long> failures =
        new EnumMap<>(PublishException.Outcome.class);
    private final Map<PublishException.Outcome, String> reasons =
        new EnumMap<>(PublishException.Outcome.class);
    private long unheard;
    private Optional<String> firstPosition = Optional.empty();

    private Outcomes() {}

    @Override
    public synchronized void confirmed(long id, Receipt receipt) {
      if (id == 1) {
        firstPosition = receipt.position();
      }
      if (receipt.receivers().orElse(1) == 0) {
        unheard++;
      }
      tally.confirmed(id);
    }

    @Override
    public synchronized void failed(long id, PublishException.Outcome outcome, String why) {
      failures.merge(outcome, 1L, Long::sum);
      reasons.putIfAbsent(outcome, why);
    }

    public synchronized long count(PublishException.Outcome outcome) {
      return failures.getOrDefault(outcome, 0L);
    }

    /** A sentence on the publishes that ended this way, if any did. */
    public synchronized Optional<String> describe(PublishException.Outcome outcome) {
      return Optional.ofNullable(reasons.get(outcome))
          .map(
              why ->
                  Words.number(count(outcome))
                      + " of the publishes ended as "
                      + Labels.of(outcome)
                      + ", the first with: "
                      + why);
    }

    /** Publishes that were confirmed with 0 receivers. */
    public synchronized long unheard() {
      return unheard;
    }

    public synchronized Optional<String> firstPosition() {
      return firstPosition;
    }
  }

  public Outcomes outcomes() {
    return outcomes;
  }

  public long lastId() {
    return lastId.get();
  }

  /** How many of the scenario's {@code messages} are still to be published. */
  public int budget() {
    return budget;
  }

  /** Takes up to this many from the budget. */
  public int spend(long wanted) {
    int spent = (int) Math.max(0, Math.min(wanted, budget));
    budget -= spent;
    return spent;
  }

  /** Sets ids aside for another publisher, and returns the first. */
  public long reserve(int count) {
    return lastId.getAndAdd(count) + 1;
  }

  /** Sends this many, without waiting for their outcomes. */
  public void send(long count, Rate rate) {
    RecordingPublisher open = publisher();
    long start = System.nanoTime();
    for (long index = 0; index < count; index++) {
      send(open, start, index, rate);
    }
  }

  private void send(RecordingPublisher open, long start, long index, Rate rate) {
    long due = rate.paced() ? start + rate.dueNanos(index) : System.nanoTime();
    waiter.passUntil(due);
    if (index % 1024 == 0) {
      waiter.checkAlarms();
    }
    // Numbering and sending are one step, so that ids are in the order of sending.
    synchronized (lastId) {
      open.send(lastId.incrementAndGet(), due);
    }
  }

  public boolean hasAllOutcomes() {
    return publisher == null || publisher.inFlight() == 0;
  }

  /** Waits for the outcome of all that was sent, unless the background keeps sending. */
  public void awaitOutcomes() {
    waiter.until("the outcome of a publish", () -> flowing || hasAllOutcomes());
  }

  public boolean isFlowing() {
    return flowing;
  }

  public void startBackground(Rate rate) {
    stopBackground();
    RecordingPublisher open = publisher();
    backgroundRate = rate;
    flowing = true;
    long start = System.nanoTime();
    background =
        Background.run(
            "publisher",
            () -> {
              for (long index = 0; flowing; index++) {
                send(open, start, index, rate);
              }
            });
  }

  public void stopBackground() {
    flowing = false;
    CompletableFuture<Void> running = background;
    background = null;
    if (running != null) {
      Background.result(running);
    }
  }

  /** Does something with nothing being published, and every outcome known. */
  public void paused(Runnable action) {
    boolean wasFlowing = flowing;
    stopBackground();
    awaitOutcomes();
    action.run();
    if (wasFlowing) {
      startBackground(backgroundRate);
    }
  }

  /** From now on the same producer publishes to another transport. Call it while paused. */
  public void moveTo(String url) {
    close();
    publisher = null;
    spec =
        new PublisherSpec(
            new Place(url, spec.place().topic(), null, spec.place().name()),
            spec.history(),
            spec.payloads(),
            spec.clients());
  }

  /** Connects, if that has not been done. */
  public RecordingPublisher publisher() {
    if (publisher == null) {
      publisher = new RecordingPublisher(spec, history, outcomes);
    }
    return publisher;
  }

  @Override
  public void close() {
    try {
      stopBackground();
    } finally {
      if (publisher != null) {
        publisher.close();
      }
    }
  }
}
