package dev.waybill.ledger.results;

import org.HdrHistogram.AbstractHistogram;

/** Percentiles of the time from when a send was due until the message was first handled. */
public record Latency(
    double p50Millis, double p90Millis, double p99Millis, double p999Millis, double maxMillis) {
  /** Reads the percentiles from a histogram of microseconds. */
  public static Latency ofMicros(AbstractHistogram micros) {
    return new Latency(
        micros.getValueAtPercentile(50) / 1e3,
        micros.getValueAtPercentile(90) / 1e3,
        micros.getValueAtPercentile(99) / 1e3,
        micros.getValueAtPercentile(99.9) / 1e3,
        micros.getMaxValue() / 1e3);
  }
}
