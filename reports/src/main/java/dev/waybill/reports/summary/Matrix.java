package dev.waybill.reports.summary;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Results by scenario and profile.
 *
 * <p>A full suite pairs them sparsely, so only the profiles that run in many scenarios get a
 * column. The other variants stand beside their scenario, and pitfalls stand apart.
 */
public final class Matrix {
  private static final int MAX_COLUMNS = 7;

  private final Map<String, Map<String, Observation>> byScenario = new LinkedHashMap<>();
  private final Map<String, List<Observation>> byProfile = new LinkedHashMap<>();
  private final List<String> columns;

  public Matrix(Results results) {
    Map<List<String>, List<Cell>> pairs = new LinkedHashMap<>();
    for (Cell cell : results.cells()) {
      pairs
          .computeIfAbsent(List.of(cell.scenario(), cell.profile()), unused -> new ArrayList<>())
          .add(cell);
    }
    for (List<Cell> runs : pairs.values()) {
      // In merged results, a job that skipped a cell takes nothing from one that ran it.
      List<Cell> real = runs.stream().filter(cell -> cell.verdict() != Verdict.SKIPPED).toList();
      Observation each = new Observation(real.isEmpty() ? List.copyOf(runs) : real);
      byScenario
          .computeIfAbsent(each.scenario(), unused -> new LinkedHashMap<>())
          .put(each.profile(), each);
      byProfile.computeIfAbsent(each.profile(), unused -> new ArrayList<>()).add(each);
    }
    columns = chooseColumns();
  }

  /** The profiles that have a column. */
  public List<String> columns() {
    return columns;
  }

  /** The scenarios that have a row: those that ran on more than pitfalls. */
  public List<String> rows() {
    return scenarios().stream()
        .filter(name -> inScenario(name).stream().anyMatch(each -> !each.profileInfo().pitfall()))
        .toList();
  }

  public List<String> scenarios() {
    return List.copyOf(byScenario.keySet());
  }

  /** Every profile but the pitfalls, with the columns first. */
  public List<String> soundProfiles() {
    return Stream.concat(columns.stream(), withoutPitfalls().stream()).distinct().toList();
  }

  public Optional<Observation> at(String scenario, String profile) {
    return Optional.ofNullable(byScenario.getOrDefault(scenario, Map.of()).get(profile));
  }

  public List<Observation> all() {
    return scenarios().stream().flatMap(name -> inScenario(name).stream()).toList();
  }

  public List<Observation> ofProfile(String profile) {
    return List.copyOf(byProfile.getOrDefault(profile, List.of()));
  }

  public ProfileInfo info(String profile) {
    return ofProfile(profile).get(0).profileInfo();
  }

  public List<Observation> inScenario(String scenario) {
    return List.copyOf(byScenario.getOrDefault(scenario, Map.of()).values());
  }

  /** A scenario's observations on profiles that are no pitfalls and have no column. */
  public List<Observation> variants(String scenario) {
    return inScenario(scenario).stream()
        .filter(each -> !each.profileInfo().pitfall() && !columns.contains(each.profile()))
        .toList();
  }

  public List<Observation> pitfalls() {
    return all().stream().filter(each -> each.profileInfo().pitfall()).toList();
  }

  /** The same scenario on the profile that mends a pitfall, if it ran. */
  public Optional<Observation> fixOf(Observation pitfall) {
    return Optional.ofNullable(pitfall.profileInfo().fixedBy())
        .flatMap(profile -> at(pitfall.scenario(), profile));
  }

  /** The cells that are violated or inconclusive, in that order. */
  public List<Cell> troubles() {
    return all().stream()
        .flatMap(each -> each.runs().stream())
        .filter(
            cell -> cell.verdict() == Verdict.VIOLATED || cell.verdict() == Verdict.INCONCLUSIVE)
        .sorted(Comparator.comparing(Cell::verdict))
        .toList();
  }

  private List<String> withoutPitfalls() {
    return byProfile.keySet().stream().filter(name -> !info(name).pitfall()).toList();
  }

  private List<String> chooseColumns() {
    List<String> candidates = withoutPitfalls();
    if (candidates.size() <= MAX_COLUMNS) {
      return candidates;
    }
    Comparator<String> byUse = Comparator.comparingInt(name -> ofProfile(name).size());
    int most = ofProfile(Collections.max(candidates, byUse)).size();
    List<String> chosen =
        candidates.stream()
            .filter(name -> ofProfile(name).size() * 3 >= most)
            .sorted(byUse.reversed())
            .limit(MAX_COLUMNS)
            .toList();
    return candidates.stream().filter(chosen::contains).toList();
  }
}
