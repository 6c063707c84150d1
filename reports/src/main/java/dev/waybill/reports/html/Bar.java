package dev.waybill.reports.html;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Latency;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * One row of a speed chart.
 *
 * @param share the length of the bar, from 0 to 1
 * @param paleShare the length of a paler bar behind it
 * @param warning what went wrong during the measurement, or nothing
 */
record Bar(String label, double share, double paleShare, String value, String warning) {
  static List<Bar> throughput(List<Benchmark> benchmarks) {
    double most = benchmarks.stream().mapToDouble(Benchmark::rate).max().orElse(0);
    return benchmarks.stream()
        .map(
            each ->
                new Bar(
                    label(each),
                    share(each.rate(), most),
                    0,
                    Words.number(Math.round(each.rate())),
                    warning(each)))
        .toList();
  }

  static List<Bar> latency(List<Benchmark> benchmarks) {
    double most =
        benchmarks.stream()
            .map(Benchmark::latency)
            .filter(Objects::nonNull)
            .mapToDouble(Latency::p99Millis)
            .max()
            .orElse(0);
    List<Bar> bars = new ArrayList<>();
    for (Benchmark each : benchmarks) {
      Latency latency = each.latency();
      if (latency != null) {
        String value =
            Words.seconds(latency.p50Millis() / 1e3)
                + " / "
                + Words.seconds(latency.p99Millis() / 1e3);
        bars.add(
            new Bar(
                label(each),
                share(latency.p50Millis(), most),
                share(latency.p99Millis(), most),
                value,
                ""));
      }
    }
    return bars;
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", share * 100);
  }

  private static double share(double value, double most) {
    return most > 0 ? value / most : 0;
  }

  private static String label(Benchmark benchmark) {
    return benchmark.target() + ", " + Words.count(benchmark.size(), "byte");
  }

  private static String warning(Benchmark benchmark) {
    Counts counts =
        new Counts(Counts.NONE.sent(), benchmark.lost(), benchmark.duplicates(), 0, 0, 0);
    return counts.anomalies().stream()
        .map(each -> Words.anomaly(each, counts.of(each)))
        .collect(joining(", "));
  }
}
