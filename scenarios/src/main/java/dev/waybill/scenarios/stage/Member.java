package dev.waybill.scenarios.stage;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.scenarios.client.ConsumerSpec;
import dev.waybill.scenarios.client.Hold;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.client.Steerable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One consumer of a cell, from its start to its end, as its signals show it. */
public final class Member {
  private final ConsumerSpec spec;
  private final Tally tally;
  private final CellLog log;
  private final Map<Signal.Kind, Long> counts = new EnumMap<>(Signal.Kind.class);
  private final List<Signal> gaps = new ArrayList<>();
  private @Nullable Steerable steering;
  private @Nullable ChildProcess process;
  private @Nullable Hold hold;
  private OptionalLong heldAt = OptionalLong.empty();
  private long marker;
  private String lastWords = "";
  private Optional<String> unrecorded = Optional.empty();
  private boolean nearingHold;
  private boolean ended;
  private boolean frozen;

  Member(ConsumerSpec spec, Tally tally, CellLog log) {
    this.spec = spec;
    this.tally = tally;
    this.log = log;
    this.hold = spec.hold();
  }

  synchronized void attach(Steerable steering, @Nullable ChildProcess process) {
    this.steering = steering;
    this.process = process;
  }

  synchronized void hear(Signal signal) {
    counts.merge(signal.kind(), 1L, Long::sum);
    switch (signal.kind()) {
      case HANDLED -> {
        nearingHold |= hold != null && hold.catches(Hold.Point.BEFORE_ACK, signal.number());
        tally.accounted(spec.judgedAs(), signal.number());
      }
      case DEAD_LETTERED -> tally.accounted(spec.judgedAs(), signal.number());
      case MARKER -> marker = Math.max(marker, signal.number());
      // One that crossed with a release has already been let go.
      case HELD -> heldAt = hold == null ? OptionalLong.empty() : OptionalLong.of(signal.number());
      case UNRECORDED -> unrecorded = Optional.of(signal.text());
      case GAP -> gaps.add(signal);
      case READY, ACKNOWLEDGED, FAILED, NOTE -> {}
    }
    if (!signal.text().isEmpty()) {
      lastWords = signal.text();
      log.write(name() + ": " + signal.text());
    }
  }

  public String name() {
    return spec.place().name();
  }

  /** Its group in the history. */
  public String judgedAs() {
    return spec.judgedAs();
  }

  /** Its group on the broker, unless it is a broadcast subscriber. */
  public Optional<String> group() {
    return Optional.ofNullable(spec.place().group());
  }

  public synchronized long count(Signal.Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  public synchronized List<Signal> gaps() {
    return List.copyOf(gaps);
  }

  public synchronized OptionalLong heldAt() {
    return heldAt;
  }

  /** A sentence on where it is held, if it is. */
  public synchronized Optional<String> describeHold() {
    if (hold == null || heldAt.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        hold.point() == Hold.Point.BEFORE_ACK
            ? name() + " was held after handling message " + heldAt.getAsLong() + ", before its ack"
            : name()
                + " was held after receiving message "
                + heldAt.getAsLong()
                + ", before handling it");
  }

  synchronized boolean isLive() {
    return !ended;
  }

  synchronized boolean isRunning() {
    return !ended && !frozen;
  }

  /** Whether it is held, or has handled the message after which it will be. */
  synchronized boolean isHeldOrAboutToBe() {
    return isRunning() && (heldAt.isPresent() || nearingHold);
  }

  synchronized boolean hasSeenMarker(long from) {
    return marker >= from;
  }

  /** A sentence, if it could not record something, or its process ended and nobody ended it. */
  synchronized Optional<String> trouble() {
    return unrecorded.or(this::death);
  }

  private Optional<String> death() {
    if (ended || process == null || !process.onExit().isDone()) {
      return Optional.empty();
    }
    return Optional.of(
        "The consumer %s ended by itself with exit status %s. %sIts log is %s."
            .formatted(
                name(),
                process.onExit().join(),
                quoted("Its last line was: ", lastWords)
                    + quoted("Its last error was: ", log.lastError()),
                log.path()));
  }

  private static String quoted(String lead, String line) {
    return line.isEmpty() ? "" : lead + CellLog.shortened(line) + " ";
  }

  public void arm(Hold next) {
    synchronized (this) {
      hold = next;
    }
    steering().arm(next);
  }

  public void release() {
    synchronized (this) {
      hold = null;
      heldAt = OptionalLong.empty();
      nearingHold = false;
    }
    steering().release();
  }

  void stop() {
    if (end()) {
      steering().stop();
    }
  }

  /** Sends SIGKILL, and returns the evidence if that is what ended it. */
  public Optional<String> kill() {
    ChildProcess child = process();
    end();
    int status = child.kill();
    child.awaitExit(Duration.ofMinutes(1));
    return status == ChildProcess.KILLED
        ? Optional.of(
            name() + " (process " + child.pid() + ") died of SIGKILL, with exit status " + status)
        : Optional.empty();
  }

  public String freeze() {
    setFrozen(true);
    return name() + ": " + process().freeze();
  }

  public String thaw() {
    setFrozen(false);
    return name() + ": " + process().thaw();
  }

  /** Ends it by any means, after the cell has failed. */
  void abandon() {
    ChildProcess child;
    synchronized (this) {
      child = process;
      if (steering == null) {
        return;
      }
    }
    if (child == null) {
      stop();
    } else {
      end();
      child.close();
    }
  }

  private synchronized void setFrozen(boolean now) {
    frozen = now;
  }

  private synchronized boolean end() {
    boolean was = !ended;
    ended = true;
    return was;
  }

  private synchronized Steerable steering() {
    return requireNonNull(steering);
  }

  private synchronized ChildProcess process() {
    return requireNonNull(process, "A consumer that gets a signal needs a process of its own.");
  }
}
