package dev.waybill.reports.html;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.DuplicatedAs;
import dev.waybill.ledger.results.Latency;
import dev.waybill.ledger.results.LostAs;
import dev.waybill.ledger.results.Sent;
import dev.waybill.reports.summary.Tone;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures at the top of an opened cell. */
final class Figures {
  /** One figure, with what there is to add about it and the CSS class of its tone. */
  record Figure(String label, String value, String detail, String tone) {}

  private Figures() {}

  static List<Figure> of(Cell cell) {
    List<Figure> figures = new ArrayList<>();
    Sent sent = cell.sent();
    String others = parts(List.of("rejected", "unknown"), sent.rejected(), sent.unknown());
    String groups = cell.groups() > 1 ? "owed to each of " + cell.groups() + " groups" : "";
    figures.add(
        new Figure(
            "confirmed",
            Words.number(sent.confirmed()),
            Stream.of(others, groups).filter(text -> !text.isEmpty()).collect(joining("; ")),
            ""));
    for (Anomaly anomaly : Anomaly.values()) {
      long count = cell.counts().of(anomaly);
      if (count > 0 || anomaly.compareTo(Anomaly.REORDERED) <= 0) {
        figures.add(
            new Figure(
                Words.name(anomaly),
                Words.number(count),
                split(cell, anomaly),
                count == 0 ? "" : Page.cssClass(Tone.of(anomaly))));
      }
    }
    figures.add(new Figure("peak backlog", Words.number(cell.peakBacklog()), "", ""));
    if (cell.recoverySeconds() != null) {
      figures.add(
          new Figure(
              "recovery", Words.seconds(cell.recoverySeconds()), "after the last fault", ""));
    }
    Latency latency = cell.latency();
    if (latency != null) {
      figures.add(
          new Figure(
              "median latency",
              Words.seconds(latency.p50Millis() / 1e3),
              "p99 "
                  + Words.seconds(latency.p99Millis() / 1e3)
                  + ", max "
                  + Words.seconds(latency.maxMillis() / 1e3),
              ""));
    }
    return figures;
  }

  /** How messages were lost, if the broker still has some: those can be rescued. */
  static String whereabouts(Cell cell) {
    LostAs lost = cell.lostAs();
    boolean rescuable = cell.conclusive() && lost != null && lost.destroyed() < cell.lost();
    return rescuable ? split(cell, Anomaly.LOST) : "";
  }

  private static String split(Cell cell, Anomaly anomaly) {
    LostAs lost = cell.lostAs();
    if (anomaly == Anomaly.LOST && lost != null) {
      return parts(
          List.of("destroyed", "stranded", "skipped", "stalled"),
          lost.destroyed(),
          lost.stranded(),
          lost.skipped(),
          lost.stalled());
    }
    DuplicatedAs twice = cell.duplicatedAs();
    if (anomaly == Anomaly.DUPLICATES && twice != null) {
      return parts(
          List.of("stored twice", "delivered twice"), twice.storedTwice(), twice.deliveredTwice());
    }
    return "";
  }

  private static String parts(List<String> names, long... counts) {
    return IntStream.range(0, counts.length)
        .filter(index -> counts[index] > 0)
        .mapToObj(index -> Words.number(counts[index]) + " " + names.get(index))
        .collect(joining(", "));
  }
}
