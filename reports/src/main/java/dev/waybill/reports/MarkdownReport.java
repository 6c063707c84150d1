package dev.waybill.reports;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Latency;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.reports.gate.Outcome;
import dev.waybill.reports.summary.Guarantee;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** {@code report.md}, which fits a pull request comment or a GitHub step summary. */
final class MarkdownReport {
  /** GitHub takes 65,536 characters in a comment. */
  private static final int MAX_CHARS = 60_000;

  private static final int MAX_TROUBLES = 20;
  private static final int MAX_TEXT_CHARS = 400;

  private final Matrix matrix;
  private final List<String> lines = new ArrayList<>();

  private MarkdownReport(Results results) {
    matrix = new Matrix(results);
  }

  static String render(Results results, Judgement demands) {
    MarkdownReport report = new MarkdownReport(results);
    String failed = demands.outcome() == Outcome.VIOLATED ? "gate FAILED; " : "";
    report.block(
        "## Waybill: " + failed + (results.cells().isEmpty() ? "speed" : Words.verdicts(results)));
    report.block(text(String.join(" · ", Words.run(results))));
    if (results.quick()) {
      report.block("> " + Words.quick());
    }
    report.demands(demands.points());
    report.troubles();
    report.matrix();
    report.pitfalls();
    report.guarantees();
    report.speed(results.benchmarks());
    return report.fitted();
  }

  private void demands(List<Judgement.Point> points) {
    for (Judgement.Point point : points) {
      lines.add("- " + text(point.headline()));
      point.details().stream()
          .limit(MAX_TROUBLES)
          .forEach(detail -> lines.add("  - " + text(detail)));
    }
    if (!points.isEmpty()) {
      lines.add("");
    }
  }

  private void troubles() {
    List<Cell> troubles = matrix.troubles();
    for (Cell cell : troubles.subList(0, Math.min(troubles.size(), MAX_TROUBLES))) {
      lines.add(
          "- **%s**: %s. %s"
              .formatted(
                  cell.verdict().label(),
                  text(Words.cell(cell)),
                  text(requireNonNullElse(cell.reason(), ""))));
    }
    if (troubles.size() > MAX_TROUBLES) {
      lines.add("- and " + (troubles.size() - MAX_TROUBLES) + " more");
    }
    if (!troubles.isEmpty()) {
      lines.add("");
    }
  }

  private void matrix() {
    boolean variants = matrix.rows().stream().anyMatch(row -> !matrix.variants(row).isEmpty());
    List<String> head = byProfile("Scenario", MarkdownReport::text);
    if (variants) {
      head.add("Variants");
    }
    List<List<String>> rows = new ArrayList<>();
    for (String scenario : matrix.rows()) {
      List<String> row =
          byProfile(
              text(scenario),
              profile -> matrix.at(scenario, profile).map(MarkdownReport::observed).orElse(""));
      if (variants) {
        row.add(
            matrix.variants(scenario).stream().map(MarkdownReport::named).collect(joining("<br>")));
      }
      rows.add(row);
    }
    table("What was observed", head, rows);
  }

  private void pitfalls() {
    table(
        "Pitfalls",
        List.of("Profile", "Scenario", "Observed", "Fixed by"),
        matrix.pitfalls().stream()
            .map(
                each ->
                    List.of(
                        text(each.profile()),
                        text(each.scenario()),
                        observed(each),
                        matrix
                            .fixOf(each)
                            .map(MarkdownReport::named)
                            .orElse(text(requireNonNullElse(each.profileInfo().fixedBy(), "")))))
            .toList());
  }

  private void guarantees() {
    if (matrix.columns().isEmpty()) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(byProfile("Delivery", profile -> Guarantee.delivery(matrix, profile)));
    for (Guarantee guarantee : Guarantee.values()) {
      rows.add(
          byProfile(guarantee.title(), profile -> guarantee.of(matrix, profile).answer().text()));
    }
    table("Guarantees", byProfile("Guarantee", MarkdownReport::text), rows);
  }

  private void speed(List<Benchmark> benchmarks) {
    List<List<String>> rows = new ArrayList<>();
    for (Benchmark each : benchmarks) {
      Latency latency = each.latency();
      rows.add(
          List.of(
              text(each.target()),
              Words.number(each.size()),
              Words.number(Math.round(each.rate())),
              latency == null ? "" : Words.seconds(latency.p50Millis() / 1e3),
              latency == null ? "" : Words.seconds(latency.p99Millis() / 1e3),
              Words.number(each.lost()),
              Words.number(each.duplicates())));
    }
    table(
        "Speed",
        List.of("Target", "Bytes", "Messages a second", "p50", "p99", "Lost", "Duplicates"),
        rows);
  }

  private List<String> byProfile(String first, Function<String, String> cell) {
    List<String> row = new ArrayList<>(List.of(first));
    matrix.columns().forEach(profile -> row.add(cell.apply(profile)));
    return row;
  }

  private void table(String title, List<String> head, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      block("### " + title);
      row(head);
      lines.add("|" + "---|".repeat(head.size()));
      rows.forEach(this::row);
      lines.add("");
    }
  }

  private void row(List<String> cells) {
    lines.add("| " + String.join(" | ", cells) + " |");
  }

  private void block(String line) {
    lines.addAll(List.of(line, ""));
  }

  private String fitted() {
    StringBuilder out = new StringBuilder();
    for (String line : lines) {
      if (out.length() + line.length() > MAX_CHARS) {
        return out + "\nCut here to fit a comment. `index.html` has the rest.\n";
      }
      out.append(line).append('\n');
    }
    return out.toString().stripTrailing() + "\n";
  }

  private static String named(Observation observation) {
    return text(observation.profile()) + ": " + observed(observation);
  }

  private static String observed(Observation observation) {
    if (observation.violated()) {
      return "❌ **" + observation.text() + "**";
    }
    return switch (observation.tone()) {
      case ABSENT, CLEAN -> observation.text();
      case UNTIDY -> "🟡 " + observation.text();
      case INCONCLUSIVE -> "❓ " + observation.text();
      case LOSS -> "🔴 **" + observation.text() + "**";
    };
  }

  /** Keeps a user's text from becoming markup, a link or a mention. */
  private static String text(String raw) {
    String cut = raw.length() > MAX_TEXT_CHARS ? raw.substring(0, MAX_TEXT_CHARS) + "…" : raw;
    return Words.printable(cut)
        .strip()
        .replaceAll("[\\\\`*_\\[\\]<>|~&#!$]", "\\\\$0")
        .replaceAll("@|:(?=\\S)|(?i:www)(?=\\.)", "$0&#8203;");
  }
}
