package dev.waybill.ledger.check;

import dev.waybill.ledger.history.History;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.Latency;
import dev.waybill.ledger.results.Life;
import dev.waybill.ledger.results.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * How a history went through time. Only confirmed messages take part.
 *
 * @param latency from when a send was due to its first handling; null if nothing was handled
 * @param peakBacklog the most messages that waited for one group and were handled later
 * @param recoverySeconds from the end of the last fault until everything sent by then, and not
 *     lost, was handled; null with no fault, or if messages were lost and handling never resumed
 * @param life the story of the first message that shows the gravest anomaly; null if all is clean
 */
public record Measures(
    Timeline timeline,
    @Nullable Latency latency,
    long peakBacklog,
    @Nullable Double recoverySeconds,
    @Nullable Life life) {

  /** Measures a history that the checker has judged. */
  public static Measures of(History history, Findings findings) {
    Course course = new Course(history, findings, Span.of(history));
    return new Measures(
        course.timeline(),
        course.latency(),
        course.peakBacklog(),
        course.recoverySeconds(),
        findings.counts().anomalies().stream()
            .findFirst()
            .map(anomaly -> Biography.of(history, findings.ids(anomaly).first()))
            .orElse(null));
  }

  /** Gives a cell everything that follows from its history: counts, examples and measures. */
  public static CellBuilder fill(CellBuilder cell, History history, Findings findings) {
    Measures measures = of(history, findings);
    return cell.counts(findings.counts())
        .groups(findings.groups().size())
        .examples(findings.examples(history))
        .timeline(measures.timeline)
        .latency(measures.latency)
        .peakBacklog(measures.peakBacklog)
        .recoverySeconds(measures.recoverySeconds)
        .life(measures.life);
  }
}
