package dev.waybill.reports;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.summary.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the saved results of several folders, copying their histories and logs to a new one. */
final class Merge {
  private final ReportFolder out;
  private final Map<List<String>, Integer> runs = new HashMap<>();

  private Merge(ReportFolder out) {
    this.out = out;
  }

  /** A pair of scenario and profile that is in several folders becomes repeats of one cell. */
  static Results of(Map<Path, Results> parts, ReportFolder out) throws IOException {
    Merge merge = new Merge(out);
    List<Cell> cells = new ArrayList<>();
    Map<String, Set<String>> versions = new LinkedHashMap<>();
    int job = 0;
    for (Map.Entry<Path, Results> part : parts.entrySet()) {
      Path folder = part.getKey();
      Results results = part.getValue();
      String logs = parts.size() == 1 ? "logs" : "logs/job-" + ++job;
      merge.copy(folder, "logs", out.file(logs));
      String origin =
          parts.size() == 1 ? null : folder + ": " + String.join(", ", Words.run(results));
      for (Cell cell : results.cells()) {
        cells.add(merge.adopt(cell, folder, logs, origin));
      }
      results
          .environment()
          .forEach(
              (name, version) ->
                  versions.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(version));
    }
    Map<String, String> environment = new LinkedHashMap<>();
    versions.forEach((name, all) -> environment.put(name, String.join(" + ", all)));
    Collection<Results> all = parts.values();
    return new Results(
        Results.FORMAT,
        all.iterator().next().seed(),
        environment,
        all.stream()
            .map(Results::suite)
            .filter(name -> !name.isEmpty())
            .distinct()
            .collect(joining(" + ")),
        all.stream().anyMatch(Results::quick),
        all.stream().mapToDouble(Results::seconds).sum(),
        cells,
        all.stream().flatMap(results -> results.benchmarks().stream()).toList());
  }

  private Cell adopt(Cell cell, Path folder, String logs, @Nullable String origin)
      throws IOException {
    int repeat = runs.merge(List.of(cell.scenario(), cell.profile()), 1, Integer::sum);
    String history = null;
    if (cell.history() != null && ReportFolder.inside(folder, cell.history()).isPresent()) {
      Path copy = out.history(cell.scenario(), cell.profile(), repeat);
      copy(folder, cell.history(), copy);
      history = out.relative(copy);
    }
    return cell.toBuilder()
        .repeat(repeat)
        .origin(cell.origin() != null ? cell.origin() : origin)
        .history(history)
        .logs(cell.logs().stream().map(log -> log.replaceFirst("^logs(?=/|$)", logs)).toList())
        .build();
  }

  /** A CI job may have kept only its report.json, so what is not there is passed over. */
  private void copy(Path folder, String name, Path target) throws IOException {
    Path source = ReportFolder.inside(folder, name).orElse(null);
    if (source == null) {
      return;
    }
    try (Stream<Path> tree = Files.walk(source)) {
      for (Path file :
          tree.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)).toList()) {
        Files.copy(file, out.file(out.relative(target.resolve(source.relativize(file)))));
      }
    }
  }
}
