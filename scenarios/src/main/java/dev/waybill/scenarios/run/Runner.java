package dev.waybill.scenarios.run;

import dev.waybill.brokers.KafkaCluster;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Fix;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.scenarios.client.Background;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.probe.RedisLeftovers;
import dev.waybill.scenarios.steps.Steps;
import dev.waybill.scenarios.venue.Fleet;
import dev.waybill.scenarios.venue.Sources;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs cells side by side, as many as the machine can take without changing a verdict. */
public final class Runner implements AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final Duration MOSTLY_IDLE = Duration.ofSeconds(3);

  private final Fleet fleet;
  private final ReportFolder folder;
  private final Progress progress;
  private final Function<CellPlan, String> rerun;
  private final String prefix =
      "waybill-" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
  private final RedisLeftovers leftovers = new RedisLeftovers(prefix);
  private final CompletableFuture<@Nullable Void> cancelled = new CompletableFuture<>();
  private final AtomicInteger cellsStarted = new AtomicInteger();
  private final Semaphore busyCells = new Semaphore(3 * CORES, true);
  private final Semaphore idleCells = new Semaphore(16 * CORES, true);
  private final Semaphore ownKafkas = new Semaphore(Math.max(KafkaCluster.SIZE, CORES), true);

  /** {@code rerun} gives the command that runs one cell again. */
  public Runner(
      Sources sources, ReportFolder folder, Progress progress, Function<CellPlan, String> rerun) {
    this.fleet = new Fleet(sources);
    this.folder = folder;
    this.progress = progress;
    this.rerun = rerun;
  }

  /**
   * Runs every cell, and again for each repeat. The results are in the order of the plans.
   *
   * @throws CancellationException after {@link #cancel}, once the user's servers are tidy. Its
   *     message says what could not be removed, or is empty
   */
  public List<Cell> run(List<CellPlan> plans, int repeats) {
    List<Cell> cells = new ArrayList<>();
    List<CellPlan> longest =
        plans.stream().filter(plan -> plan.inapplicable().isEmpty() && mostlyWaits(plan)).toList();
    for (int repeat = 1; repeat <= repeats; repeat++) {
      int round = repeat;
      List<CompletableFuture<Cell>> running =
          plans.stream()
              .map(plan -> Background.supply("cell", () -> run(plan, round, longest)))
              .toList();
      for (int index = 0; index < plans.size(); index++) {
        // A cell that threw must not keep the others' keys from being removed.
        CompletableFuture<Boolean> ended = running.get(index).handle((cell, failure) -> true);
        // Our own servers end with this process, so only a cell on the user's is worth waiting for.
        (fleet.isExternal(plans.get(index)) ? ended : CompletableFuture.anyOf(ended, cancelled))
            .join();
      }
      Optional<String> warning = removeLeftovers();
      if (cancelled.isDone()) {
        throw new CancellationException(warning.orElse(""));
      }
      for (int index = 0; index < plans.size(); index++) {
        Cell cell = Background.result(running.get(index));
        cells.add(
            warning.isPresent() && fleet.isExternal(plans.get(index))
                ? observing(cell, warning.get())
                : cell);
      }
    }
    return cells.stream().map(cell -> withProvenFix(cell, cells)).toList();
  }

  /** Ends the run early, from any thread. */
  public void cancel() {
    cancelled.complete(null);
  }

  /** The versions of Waybill, Java and the servers that were used. */
  public Map<String, String> environment() {
    Map<String, String> environment = new LinkedHashMap<>();
    environment.put("waybill", version());
    fleet.versions().entrySet().stream()
        .sorted(Map.Entry.<String, String>comparingByKey().reversed())
        .forEach(server -> environment.put(server.getKey(), server.getValue()));
    environment.put("java", Integer.toString(Runtime.version().feature()));
    return environment;
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Runner.class.getPackage().getImplementationVersion(), "development");
  }

  private Cell run(CellPlan plan, int repeat, List<CellPlan> longest) {
    boolean applies = plan.inapplicable().isEmpty();
    int kafkas = applies ? fleet.kafkasOfItsOwn(plan) : 0;
    Semaphore lane = kafkas > 0 ? ownKafkas : mostlyWaits(plan) ? idleCells : busyCells;
    int permits = Math.max(1, kafkas);
    if (applies) {
      fleet.awaitShared(plan);
    }
    if (!mostlyWaits(plan)) {
      // Competing with the start of their broker would delay the cells that end last.
      longest.forEach(fleet::awaitShared);
    }
    lane.acquireUninterruptibly(permits);
    try {
      long start = System.nanoTime();
      progress.started(plan);
      // The end mark keeps cell 1's names from being a prefix of cell 10's.
      Cell cell =
          new CellRun(plan, repeat, folder, rerun.apply(plan), cancelled::isDone)
              .run(fleet, leftovers, prefix + "-" + cellsStarted.incrementAndGet() + "c");
      if (!cancelled.isDone()) {
        progress.finished(plan, cell, Duration.ofNanos(System.nanoTime() - start));
      }
      return cell;
    } finally {
      lane.release(permits);
    }
  }

  private Optional<String> removeLeftovers() {
    try {
      leftovers.remove();
      return Optional.empty();
    } catch (TransportException e) {
      return Optional.of(CellRun.mayBeLeft(prefix, e));
    }
  }

  private static Cell observing(Cell cell, String sentence) {
    return cell.toBuilder()
        .observations(Stream.concat(cell.observations().stream(), Stream.of(sentence)).toList())
        .build();
  }

  /** Such a cell starts at once, so that a suite takes about as long as its longest outage. */
  private static boolean mostlyWaits(CellPlan plan) {
    return plan.steps().stream()
        .map(Steps::idleTime)
        .anyMatch(time -> time.compareTo(MOSTLY_IDLE) >= 0);
  }

  /** A profile is named as the fix only if this run shows it free of what the cell showed. */
  private static Cell withProvenFix(Cell cell, List<Cell> cells) {
    Fix fix = cell.fix();
    if (fix == null || fix.profile() == null) {
      return cell;
    }
    Anomaly gravest = cell.counts().anomalies().get(0);
    List<Cell> proof =
        cells.stream()
            .filter(
                other ->
                    other.scenario().equals(cell.scenario())
                        && other.profile().equals(fix.profile()))
            .toList();
    boolean proven =
        !proof.isEmpty()
            && proof.stream()
                .allMatch(
                    other ->
                        other.verdict() == Verdict.AS_EXPECTED && other.counts().of(gravest) == 0);
    return proven ? cell : cell.toBuilder().fix(new Fix(fix.text(), null)).build();
  }

  @Override
  public void close() {
    if (!cancelled.isDone()) {
      fleet.close();
    }
  }
}
