package dev.waybill.reports.html;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Timeline;
import dev.waybill.reports.summary.Tone;
import dev.waybill.reports.summary.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Places a timeline in the coordinates of an SVG image. */
final class TimelineChart {
  static final int WIDTH = 860;
  static final int LEFT = 88;
  static final int RIGHT = 840;
  static final int TOP = 24;
  static final int BOTTOM = 204;

  private static final int AXIS_HEIGHT = 28;
  private static final int LANE_HEIGHT = 20;
  private static final int CHARACTER_WIDTH = 7;

  /** A mark on an axis. */
  record Tick(long at, String label) {}

  /** A fault, whose label is empty where it would run into another. */
  record Band(long x, long width, String name, long labelX, String label) {}

  /** A row below the plot that marks when one anomaly happened. */
  record Lane(int y, String name, String tone, String path) {}

  private final Timeline timeline;
  private final double seconds;
  private final double most;

  TimelineChart(Timeline timeline) {
    this.timeline = timeline;
    seconds = Math.max(timeline.seconds(), 1e-3);
    most = Math.max(1, timeline.published().stream().mapToLong(Long::longValue).max().orElse(0));
  }

  int height() {
    return BOTTOM + AXIS_HEIGHT + LANE_HEIGHT * timeline.anomalies().size();
  }

  String published() {
    return line(timeline.published());
  }

  String handled() {
    return line(timeline.handled());
  }

  String backlog() {
    return line(timeline.backlog()) + "V" + BOTTOM + "z";
  }

  List<Tick> timeTicks() {
    return roundSteps(seconds, 8).stream()
        .map(value -> new Tick(x(value.doubleValue()), value.toPlainString() + " s"))
        .toList();
  }

  List<Tick> countTicks() {
    return roundSteps(most, Math.min(most, 5)).stream()
        .map(value -> new Tick(y(value.longValue()), Words.number(value.longValue())))
        .toList();
  }

  List<Band> bands() {
    List<Band> bands = new ArrayList<>();
    long labelsEnd = 0;
    for (Timeline.Band fault : timeline.faults()) {
      long from = x(fault.fromSeconds());
      long labelWidth = (long) CHARACTER_WIDTH * (fault.name().length() + 1);
      long labelX = Math.max(0, Math.min(from, WIDTH - labelWidth));
      boolean room = labelX >= labelsEnd;
      labelsEnd = room ? labelX + labelWidth : labelsEnd;
      bands.add(
          new Band(
              from,
              Math.max(2, x(fault.toSeconds()) - from),
              fault.name(),
              labelX,
              room ? fault.name() : ""));
    }
    return bands;
  }

  List<Lane> lanes() {
    List<Lane> lanes = new ArrayList<>();
    new TreeMap<>(timeline.anomalies())
        .forEach(
            (anomaly, counts) -> {
              int y = BOTTOM + AXIS_HEIGHT + LANE_HEIGHT * lanes.size() + LANE_HEIGHT / 2;
              String path =
                  IntStream.range(0, counts.size())
                      .filter(slice -> counts.get(slice) > 0)
                      .mapToObj(
                          slice ->
                              "M" + edge(slice, counts) + " " + y + "H" + edge(slice + 1, counts))
                      .collect(joining());
              lanes.add(new Lane(y, Words.name(anomaly), Page.cssClass(Tone.of(anomaly)), path));
            });
    return lanes;
  }

  /** The picture in words, for those who cannot see it. */
  String description() {
    String faults =
        timeline.faults().stream().map(Timeline.Band::name).distinct().collect(joining(", "));
    return "Published, handled and waiting messages over "
        + Words.seconds(seconds)
        + (faults.isEmpty() ? ", with no fault." : ", with the fault " + faults + ".");
  }

  private String line(List<Long> values) {
    StringBuilder path = new StringBuilder("M" + LEFT + " " + BOTTOM);
    for (int slice = 0; slice < values.size(); slice++) {
      path.append(' ').append(edge(slice + 1, values)).append(' ').append(y(values.get(slice)));
    }
    return path.toString();
  }

  private long edge(int slice, List<Long> slices) {
    return x(seconds * slice / slices.size());
  }

  private long x(double at) {
    return Math.round(LEFT + (RIGHT - LEFT) * at / seconds);
  }

  private long y(long count) {
    return Math.round(BOTTOM - (BOTTOM - TOP) * count / most);
  }

  /** Zero and the multiples of 1, 2 or 5 times a power of ten, with at most so many steps. */
  private static List<BigDecimal> roundSteps(double limit, double steps) {
    double power = Math.pow(10, Math.floor(Math.log10(limit / steps)));
    double step =
        power
            * IntStream.of(1, 2, 5)
                .filter(factor -> limit / (power * factor) <= steps)
                .findFirst()
                .orElse(10);
    return IntStream.rangeClosed(0, (int) (limit / step))
        .mapToObj(index -> new BigDecimal(index * step, MathContext.DECIMAL32).stripTrailingZeros())
        .toList();
  }
}
