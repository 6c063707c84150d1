package dev.waybill.ledger.results;

import dev.waybill.transport.spi.Names;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Everything that one run found.
 *
 * @param format the version of {@code report.json}
 * @param environment versions by name: {@code waybill}, {@code redis}, {@code kafka}, {@code java}
 * @param quick whether the outage was shortened
 * @param seconds how long the run took
 */
public record Results(
    int format,
    long seed,
    Map<String, String> environment,
    String suite,
    boolean quick,
    double seconds,
    List<Cell> cells,
    List<Benchmark> benchmarks) {
  public static final int FORMAT = 1;

  public Results {
    environment = Collections.unmodifiableMap(new LinkedHashMap<>(environment));
    cells = List.copyOf(cells);
    benchmarks = List.copyOf(benchmarks);
  }

  /** The results of a suite. Reports keep the order of the cells. */
  public static Results of(
      String suite,
      long seed,
      boolean quick,
      Duration took,
      Map<String, String> environment,
      List<Cell> cells) {
    return new Results(
        FORMAT, seed, environment, suite, quick, took.toMillis() / 1e3, cells, List.of());
  }

  /** These results with other cells. */
  public Results withCells(List<Cell> others) {
    return new Results(format, seed, environment, suite, quick, seconds, others, benchmarks);
  }

  /** The scenarios' names, in order of first appearance. */
  public List<String> scenarios() {
    return cells.stream().map(Cell::scenario).distinct().toList();
  }

  /** The profiles' names, in order of first appearance. */
  public List<String> profiles() {
    return cells.stream().map(Cell::profile).distinct().toList();
  }

  /** Refuses a scenario that did not run, with the nearest name. */
  public void requireScenario(String name) {
    require("scenario", name, scenarios());
  }

  /** Refuses a profile that did not run, with the nearest name. */
  public void requireProfile(String name) {
    require("profile", name, profiles());
  }

  private static void require(String what, String name, List<String> known) {
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          "These results have no %s '%s'. %s"
              .formatted(what, name, Names.didYouMean(name, known))
              .strip());
    }
  }

  /** Every repeat of one scenario on one profile. */
  public List<Cell> cells(String scenario, String profile) {
    return cells.stream()
        .filter(cell -> cell.scenario().equals(scenario) && cell.profile().equals(profile))
        .toList();
  }
}
