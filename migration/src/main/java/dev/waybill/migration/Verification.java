package dev.waybill.migration;

import dev.waybill.migration.copy.BatchComparison;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.Copies;
import dev.waybill.migration.copy.Findings;
import dev.waybill.migration.copy.Findings.Fault;
import dev.waybill.migration.copy.Log;
import dev.waybill.migration.copy.LogComparison;
import dev.waybill.transport.spi.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How the target compares with the source.
 *
 * @param matched entries that are the same on both sides, once and in order
 * @param droppedFromSource copies whose entries the source has since trimmed, which is no fault
 * @param faults only the kinds that were found
 * @param notes what the comparison could not cover
 */
public record Verification(
    boolean ok, long matched, long droppedFromSource, List<Found> faults, List<String> notes) {
  /** All faults of one kind, and the first few of their ids. */
  public record Found(Fault kind, long count, List<String> examples) {}

  static Verification of(List<? extends Route> routes, Duration patience) {
    // Every end is taken before any waiting, so that all belong to the moment of the call.
    List<List<Log>> logs = routes.stream().map(Route::logs).toList();
    boolean several = logs.stream().mapToInt(List::size).sum() > 1;
    Findings findings = new Findings();
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < routes.size(); i++) {
      if (logs.get(i).isEmpty()) {
        compareBatches((RedisRoute) routes.get(i), patience, findings, notes);
      } else {
        compareLogs(routes.get(i), logs.get(i), several, patience, findings, notes);
      }
    }
    List<Found> faults =
        Stream.of(Fault.values())
            .filter(kind -> findings.count(kind) > 0)
            .map(kind -> new Found(kind, findings.count(kind), findings.examples(kind)))
            .toList();
    return new Verification(
        faults.isEmpty(), findings.matched(), findings.droppedFromSource(), faults, notes);
  }

  /** How many faults of a kind there are. */
  public long count(Fault kind) {
    return faults.stream().filter(found -> found.kind() == kind).mapToLong(Found::count).sum();
  }

  private static void compareLogs(
      Route route,
      List<Log> logs,
      boolean several,
      Duration patience,
      Findings findings,
      List<String> notes) {
    Predicate<Checkpoint> reached =
        checkpoint ->
            checkpoint
                .position()
                .filter(position -> logs.stream().allMatch(log -> log.isCopiedAt(position)))
                .isPresent();
    Optional<Checkpoint> checkpoint = route.checkpoint();
    // All that lies past the checkpoint may have come from the target, as after a rollback.
    if (checkpoint.filter(reached).isEmpty() && route.lag(checkpoint).orElseThrow() > 0) {
      checkpoint = CatchUp.await(route, patience, reached);
      if (checkpoint.filter(reached).isEmpty()) {
        notes.add(
            "The copy had not reached the source's end after "
                + Durations.format(patience)
                + ". Start 'migrate run', or give it longer with --wait.");
      }
    }
    Conversion conversion =
        route.conversion(
            checkpoint.map(found -> found.layout().mapping()).orElseGet(route::mapping));
    Set<String> skipped = Set.copyOf(checkpoint.map(Checkpoint::skipped).orElse(List.of()));
    for (Log log : logs) {
      Copies copies =
          checkpoint.map(found -> route.target().copiesOf(log.name(), found)).orElse(() -> null);
      new LogComparison(log, copies, conversion, findings, several)
          .compare(id -> skipped.contains(id.toString()));
      long lost =
          checkpoint
              .filter(found -> !found.isInferred())
              .flatMap(Checkpoint::position)
              .filter(position -> !log.isCopiedAt(position))
              .map(log::lostAfter)
              .orElse(0L);
      if (lost > 0) {
        findings.add(
            Fault.MISSING, lost, lost + " that " + log.name() + " dropped before they were copied");
      }
    }
    checkpoint.ifPresent(found -> notes.addAll(found.omissions()));
  }

  private static void compareBatches(
      RedisRoute route, Duration patience, Findings findings, List<String> notes) {
    // Read in this order, an element that moves between the two is not counted twice.
    long copied = route.checkpoint().map(Checkpoint::copied).orElse(0L);
    long owed = copied + route.lag(Optional.empty()).orElse(0);
    Optional<Checkpoint> checkpoint =
        CatchUp.await(
            route,
            patience,
            found -> found.copied() >= owed || route.lag(Optional.empty()).orElse(0) == 0);
    checkpoint.ifPresent(
        found -> {
          new BatchComparison(found, findings)
              .compare(route.target().copiesOf(route.key().name(), found));
          notes.addAll(found.omissions());
        });
    long waiting =
        Math.min(
            owed - checkpoint.map(Checkpoint::copied).orElse(0L),
            route.lag(Optional.empty()).orElse(0));
    if (waiting > 0) {
      findings.add(Fault.MISSING, waiting, waiting + " still in the List");
    }
    if (route.from().kind == Side.Kind.PUBSUB) {
      notes.add("A channel keeps nothing, so only what the copy received was compared.");
    }
  }
}
