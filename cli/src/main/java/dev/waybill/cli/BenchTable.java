package dev.waybill.cli;

import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Latency;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The results of {@code waybill bench} as a table for people. */
final class BenchTable {
  private BenchTable() {}

  static List<String> lines(List<Benchmark> results) {
    int width = results.stream().mapToInt(result -> result.target().length()).max().orElse(0);
    List<String> lines = new ArrayList<>();
    lines.add(row(width, "", "messages/s", "p50 ms", "p99 ms", "max ms", "lost", "duplicates"));
    for (Benchmark result : results) {
      lines.add(
          row(
              width,
              result.target(),
              Words.number(Math.round(result.rate())),
              millis(result, Latency::p50Millis),
              millis(result, Latency::p99Millis),
              millis(result, Latency::maxMillis),
              Words.number(result.lost()),
              Words.number(result.duplicates())));
    }
    return lines;
  }

  private static String row(int width, String target, Object... figures) {
    return target
        + " ".repeat(width - target.length())
        + String.format(Locale.ROOT, " %12s %9s %9s %9s %7s %11s", figures);
  }

  private static String millis(Benchmark result, ToDoubleFunction<Latency> percentile) {
    Latency latency = result.latency();
    return latency == null
        ? "-"
        : String.format(Locale.ROOT, "%.2f", percentile.applyAsDouble(latency));
  }
}
