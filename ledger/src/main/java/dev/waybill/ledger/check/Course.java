package dev.waybill.ledger.check;

import static java.util.Objects.requireNonNull;

import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.packed.PackedLongs;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Latency;
import dev.waybill.ledger.results.Timeline;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Follows the flow of confirmed messages through time: backlog, latency and recovery. */
final class Course {
  private static final int SLICES = 100;

  private final Findings findings;
  private final Span span;
  private final PerGroup<Progress> progress;
  private final List<Progress> groups;
  private final RoaringBitmap published = new RoaringBitmap();
  private final RoaringBitmap sentAfterFaults = new RoaringBitmap();
  private final PackedLongs dueMicros = new PackedLongs();
  private final Histogram latencyMicros = new Histogram(3);
  private final long[] publishedBySlice = new long[SLICES];
  private final long[] handledBySlice = new long[SLICES];
  private final long[] backlogBySlice = new long[SLICES];
  private final Map<Anomaly, long[]> anomalies = new EnumMap<>(Anomaly.class);
  private int slice;
  private long lastSettledNanos;
  private long recoveredNanos;

  /** One group's way through the messages. */
  private static final class Progress {
    final GroupFindings findings;
    final RoaringBitmap handled = new RoaringBitmap();
    final RoaringBitmap deadLettered = new RoaringBitmap();
    long settled;
    long waiting;

    Progress(GroupFindings findings) {
      this.findings = findings;
    }
  }

  Course(History history, Findings findings, Span span) {
    this.findings = findings;
    this.span = span;
    Map<String, Progress> byName = new HashMap<>();
    findings.groups().forEach(group -> byName.put(group.name(), new Progress(group)));
    groups = List.copyOf(byName.values());
    progress = new PerGroup<>(name -> requireNonNull(byName.get(name)));
    history.replay(
        EnumSet.of(EventKind.SEND, EventKind.CONFIRMED, EventKind.HANDLED, EventKind.DEAD_LETTERED),
        this::record);
    closeSlicesBefore(SLICES);
  }

  Timeline timeline() {
    Map<Anomaly, List<Long>> marks = new EnumMap<>(Anomaly.class);
    anomalies.forEach((anomaly, counts) -> marks.put(anomaly, boxed(counts)));
    return new Timeline(
        Span.seconds(span.nanos()),
        boxed(publishedBySlice),
        boxed(handledBySlice),
        boxed(backlogBySlice),
        marks,
        span.faults());
  }

  @Nullable Latency latency() {
    return latencyMicros.getTotalCount() == 0 ? null : Latency.ofMicros(latencyMicros);
  }

  long peakBacklog() {
    return Arrays.stream(backlogBySlice).max().orElseThrow();
  }

  @Nullable Double recoverySeconds() {
    if (span.faults().isEmpty()) {
      return null;
    }
    long healedNanos = span.faultsEndNanos();
    boolean neverResumed = lastSettledNanos < healedNanos && anomalies.containsKey(Anomaly.LOST);
    return neverResumed ? null : Span.seconds(Math.max(0, recoveredNanos - healedNanos));
  }

  private void record(Event event) {
    long nanos = span.sinceStart(event.timeNanos());
    closeSlicesBefore((int) (nanos / (span.nanos() / SLICES + 1)));
    if (event.kind().byProducer()) {
      publish(event, nanos);
    } else if (event.kind() == EventKind.HANDLED) {
      handle(progress.of(event.actor()), event.id(), nanos);
    } else {
      deadLetter(progress.of(event.actor()), event.id(), nanos);
    }
  }

  private void publish(Event event, long nanos) {
    int id = event.id();
    if (!findings.confirmed().contains(id) || !published.checkedAdd(id)) {
      return;
    }
    dueMicros.set(id, span.sinceStart(event.dueNanos()) / 1000);
    if (nanos > span.faultsEndNanos()) {
      sentAfterFaults.add(id);
    }
    for (Progress group : groups) {
      if (group.findings.lost().contains(id)) {
        mark(Anomaly.LOST);
      } else if (group.handled.contains(id) || group.deadLettered.contains(id)) {
        group.settled++;
      } else {
        backlogBySlice[slice] = Math.max(backlogBySlice[slice], ++group.waiting);
      }
    }
  }

  private void handle(Progress group, int id, long nanos) {
    if (!group.handled.checkedAdd(id)) {
      mark(Anomaly.DUPLICATES);
      return;
    }
    if (group.findings.reordered().contains(id)) {
      mark(Anomaly.REORDERED);
    }
    if (group.findings.unexpected().contains(id)) {
      mark(Anomaly.UNEXPECTED);
    }
    if (published.contains(id)) {
      latencyMicros.recordValue(Math.max(0, nanos / 1000 - dueMicros.get(id)));
    }
    if (!group.deadLettered.contains(id)) {
      settle(group, id, nanos);
    }
  }

  private void deadLetter(Progress group, int id, long nanos) {
    if (group.deadLettered.checkedAdd(id)) {
      mark(Anomaly.DEAD_LETTERED);
      if (!group.handled.contains(id)) {
        settle(group, id, nanos);
      }
    }
  }

  private void settle(Progress group, int id, long nanos) {
    if (published.contains(id)) {
      group.settled++;
      group.waiting--;
      lastSettledNanos = nanos;
      if (!sentAfterFaults.contains(id)) {
        recoveredNanos = nanos;
      }
    }
  }

  private void mark(Anomaly anomaly) {
    anomalies.computeIfAbsent(anomaly, unused -> new long[SLICES])[slice]++;
  }

  private void closeSlicesBefore(int next) {
    while (slice < next) {
      publishedBySlice[slice] = published.getLongCardinality();
      handledBySlice[slice] = groups.stream().mapToLong(group -> group.settled).min().orElseThrow();
      if (++slice < SLICES) {
        backlogBySlice[slice] =
            groups.stream().mapToLong(group -> group.waiting).max().orElseThrow();
      }
    }
  }

  private static List<Long> boxed(long[] values) {
    return Arrays.stream(values).boxed().toList();
  }
}
