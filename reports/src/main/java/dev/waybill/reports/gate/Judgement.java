package dev.waybill.reports.gate;

import static java.util.stream.Collectors.joining;

import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** An outcome, and the lines that explain it. There may be none. */
public record Judgement(Outcome outcome, List<String> lines) {
  /** Nothing was asked, so nothing failed. */
  public static final Judgement NONE = new Judgement(Outcome.PASSED, List.of());

  static Judgement of(Outcome outcome, String line) {
    return new Judgement(outcome, List.of(line));
  }

  /** The lines for a terminal, each with its line end. */
  public String text() {
    return lines.stream().map(line -> Words.printable(line) + "\n").collect(joining());
  }

  /** A headline, and the lines that stand indented under it. */
  public record Point(String headline, List<String> details) {}

  /** The lines, grouped under their headlines. */
  public List<Point> points() {
    List<Point> points = new ArrayList<>();
    for (String line : lines) {
      if (line.startsWith(" ") && !points.isEmpty()) {
        points.get(points.size() - 1).details().add(line.strip());
      } else {
        points.add(new Point(line, new ArrayList<>()));
      }
    }
    return points;
  }

  /** The worse of two outcomes, with the lines of both. */
  public Judgement and(Judgement other) {
    return new Judgement(
        Collections.max(List.of(outcome, other.outcome)),
        Stream.concat(lines.stream(), other.lines.stream()).toList());
  }
}
