package dev.waybill.reports;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The matrix for a terminal: a table where it fits, and a list where it does not. */
public final class TerminalReport {
  private static final String GAP = "  ";
  private static final String BOLD = "1";

  private final Matrix matrix;
  private final Terminal terminal;
  private final StringBuilder out = new StringBuilder();

  /** Some lines in one place of the table, with the ANSI style that they are shown in. */
  private record Box(List<String> lines, String style) {
    Box {
      lines = lines.stream().map(Words::printable).toList();
    }

    int width() {
      return lines.stream().mapToInt(String::length).max().orElse(0);
    }
  }

  private TerminalReport(Results results, Terminal terminal) {
    this.matrix = new Matrix(results);
    this.terminal = terminal;
  }

  /** The whole text, ending in a line break. */
  public static String render(Results results, Terminal terminal) {
    TerminalReport report = new TerminalReport(results, terminal);
    report.matrix();
    report.pitfalls();
    report.reasons(results);
    report.heading("");
    report.paragraph("", Words.verdicts(results) + ".", BOLD);
    report.paragraph("", String.join(", ", Words.run(results)), "");
    if (results.quick()) {
      report.paragraph("", Words.quick(), "");
    }
    return report.out.toString();
  }

  private void matrix() {
    if (matrix.rows().isEmpty()) {
      return;
    }
    for (Density density : Density.values()) {
      if (table(density)) {
        List<Observation> variants =
            matrix.rows().stream().flatMap(row -> matrix.variants(row).stream()).toList();
        if (!variants.isEmpty()) {
          heading("Variants");
          variants.forEach(each -> paragraph(GAP, name(each) + ": " + each.text(), style(each)));
        }
        return;
      }
    }
    for (String scenario : matrix.rows()) {
      paragraph("", scenario, BOLD);
      for (Observation each : matrix.inScenario(scenario)) {
        if (!each.profileInfo().pitfall()) {
          paragraph(GAP, each.profile() + ": " + each.text(), style(each));
        }
      }
    }
  }

  /** Draws the table if it fits. */
  private boolean table(Density density) {
    List<List<Box>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(Stream.of(""), matrix.columns().stream())
            .map(name -> new Box(density.heading(name), BOLD))
            .toList());
    for (String scenario : matrix.rows()) {
      List<Box> row = new ArrayList<>(List.of(new Box(List.of(scenario), BOLD)));
      for (String profile : matrix.columns()) {
        row.add(
            matrix
                .at(scenario, profile)
                .map(each -> box(each, density))
                .orElse(new Box(List.of("-"), "2")));
      }
      rows.add(row);
    }
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).width()).max().orElse(0))
            .toArray();
    if (IntStream.of(widths).sum() + GAP.length() * (widths.length - 1) > terminal.width()) {
      return false;
    }
    rows.forEach(row -> row(row, widths));
    return true;
  }

  private static Box box(Observation observation, Density density) {
    Stream<String> mark = observation.violated() ? Stream.of("VIOLATED") : Stream.empty();
    Stream<String> lines = observation.phrases().stream().flatMap(density::lines);
    return new Box(Stream.concat(mark, lines).toList(), style(observation));
  }

  private void row(List<Box> boxes, int[] widths) {
    int height = boxes.stream().mapToInt(box -> box.lines().size()).max().orElse(0);
    for (int line = 0; line < height; line++) {
      StringBuilder text = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        Box box = boxes.get(column);
        String content = line < box.lines().size() ? box.lines().get(line) : "";
        text.append(styled(content, box.style()));
        text.append(" ".repeat(widths[column] - content.length())).append(GAP);
      }
      out.append(text.toString().stripTrailing()).append('\n');
    }
  }

  private void pitfalls() {
    if (!matrix.pitfalls().isEmpty()) {
      heading("Pitfalls");
    }
    for (Observation each : matrix.pitfalls()) {
      String fix =
          matrix
              .fixOf(each)
              .map(mended -> " (" + mended.profile() + ": " + mended.text() + ")")
              .orElse("");
      paragraph(GAP, name(each) + ": " + each.text() + fix, style(each));
    }
  }

  /** Why cells were violated, inconclusive or skipped, saying each reason once. */
  private void reasons(Results results) {
    for (Verdict verdict : List.of(Verdict.SKIPPED, Verdict.INCONCLUSIVE, Verdict.VIOLATED)) {
      Map<String, List<String>> byReason = new LinkedHashMap<>();
      for (Cell cell : results.cells()) {
        if (cell.verdict() == verdict) {
          byReason
              .computeIfAbsent(requireNonNullElse(cell.reason(), ""), unused -> new ArrayList<>())
              .add(Words.cell(cell));
        }
      }
      if (!byReason.isEmpty()) {
        heading(verdict.name());
      }
      byReason.forEach(
          (reason, cells) -> paragraph(GAP, String.join(", ", cells) + ": " + reason, ""));
    }
  }

  private void heading(String title) {
    if (!out.isEmpty()) {
      out.append('\n');
    }
    paragraph("", title, BOLD);
  }

  /** Wraps between words, and never inside one: paths must stay whole. */
  private void paragraph(String indent, String text, String style) {
    if (text.isEmpty()) {
      return;
    }
    StringBuilder line = new StringBuilder(indent);
    for (String word : Words.printable(text).split(" +", -1)) {
      if (!line.toString().isBlank() && line.length() + word.length() > terminal.width()) {
        out.append(styled(line.toString().stripTrailing(), style)).append('\n');
        line = new StringBuilder(indent + GAP);
      }
      line.append(word).append(' ');
    }
    out.append(styled(line.toString().stripTrailing(), style)).append('\n');
  }

  private String styled(String text, String style) {
    boolean plain = !terminal.colour() || style.isEmpty() || text.isEmpty();
    return plain ? text : "\033[" + style + "m" + text + "\033[0m";
  }

  private static String name(Observation observation) {
    return observation.scenario() + " on " + observation.profile();
  }

  private static String style(Observation observation) {
    if (observation.violated()) {
      return "1;97;41";
    }
    return switch (observation.tone()) {
      case ABSENT -> "2";
      case CLEAN -> "32";
      case UNTIDY -> "33";
      case INCONCLUSIVE -> "35";
      case LOSS -> "31";
    };
  }
}
