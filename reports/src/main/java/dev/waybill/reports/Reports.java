package dev.waybill.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.ResultsFile;
import dev.waybill.reports.gate.Gate;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.reports.html.HtmlReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes a folder's reports: {@code report.json}, {@code report.md}, {@code index.html} and {@code
 * junit.xml}.
 */
public final class Reports {
  /** Results, and how they fared at a gate. */
  public record Judged(Results results, Judgement judgement) {}

  private Reports() {}

  /** Writes the reports of a run, and replaces the folder's earlier content with the run's. */
  public static void publish(Results results, ReportFolder out) throws IOException {
    writeResults(results, Judgement.NONE, out);
    out.publish();
  }

  /** Judges a run and publishes it, with what the gate demanded at the top of the reports. */
  public static Judged publish(Results results, Gate gate, ReportFolder out) throws IOException {
    Results noted = gate.noteNamed(results);
    Judgement demands = Judgement.NONE;
    try {
      demands = gate.demands(noted);
    } finally {
      // A baseline that cannot be written must not cost the run's results.
      writeResults(noted, demands, out);
      out.publish();
    }
    return new Judged(noted, gate.verdicts(noted).and(demands));
  }

  /**
   * Adds benchmarks to the folder's report, or starts one. Each replaces an earlier one of the same
   * target and size.
   *
   * @param environment versions, for those that the report does not name yet
   */
  public static void addBenchmarks(
      ReportFolder out, List<Benchmark> benchmarks, Map<String, String> environment)
      throws IOException {
    Results earlier =
        Files.exists(out.path().resolve(ResultsFile.NAME))
            ? ResultsFile.read(out.path())
            : Results.of("", 0, false, Duration.ZERO, Map.of(), List.of());
    Map<List<Object>, Benchmark> latest = new LinkedHashMap<>();
    Stream.concat(earlier.benchmarks().stream(), benchmarks.stream())
        .forEach(each -> latest.put(List.of(each.target(), each.size()), each));
    Map<String, String> versions = new LinkedHashMap<>(earlier.environment());
    environment.forEach(versions::putIfAbsent);
    writeResults(
        new Results(
            Results.FORMAT,
            earlier.seed(),
            versions,
            earlier.suite(),
            earlier.quick(),
            earlier.seconds(),
            earlier.cells(),
            List.copyOf(latest.values())),
        Judgement.NONE,
        out);
    out.publishBesideEarlierFiles();
  }

  /**
   * Makes the reports again from saved results, merging several folders.
   *
   * @param target where to write them, which may be one of the folders
   * @throws IllegalArgumentException if a folder has no valid results, or the target is unusable
   */
  public static Judged remake(List<Path> folders, Path target, Gate gate) throws IOException {
    Map<Path, Results> parts = new LinkedHashMap<>();
    Set<Path> seen = new HashSet<>();
    for (Path folder : folders) {
      parts.put(folder, ResultsFile.read(folder));
      if (!seen.add(folder.toRealPath())) {
        throw new IllegalArgumentException(folder + " is named twice. Name each folder once.");
      }
    }
    if (folders.size() == 1 && Files.exists(target) && seen.contains(target.toRealPath())) {
      Results results = parts.values().iterator().next();
      List<String> views =
          ReportFolder.REPORTS.stream().filter(name -> !name.equals(ResultsFile.NAME)).toList();
      try (ReportFolder out = ReportFolder.open(target, views)) {
        Judgement demands = gate.demands(results);
        writeViews(results, demands, out);
        out.publishBesideEarlierFiles();
        return new Judged(results, gate.verdicts(results).and(demands));
      }
    }
    try (ReportFolder out = ReportFolder.open(target)) {
      return publish(Merge.of(parts, out), gate, out);
    }
  }

  private static void writeResults(Results results, Judgement demands, ReportFolder out)
      throws IOException {
    write(out, ResultsFile.NAME, ResultsFile.toJson(results));
    writeViews(results, demands, out);
  }

  private static void writeViews(Results results, Judgement demands, ReportFolder out)
      throws IOException {
    write(out, "report.md", MarkdownReport.render(results, demands));
    write(out, "junit.xml", JUnitReport.render(results, demands));
    write(out, "index.html", HtmlReport.render(results, demands));
  }

  private static void write(ReportFolder out, String name, String text) throws IOException {
    // Unlike Files.writeString, getBytes takes half a surrogate pair in a consumer's output.
    Files.write(out.file(name), text.getBytes(UTF_8));
  }
}
