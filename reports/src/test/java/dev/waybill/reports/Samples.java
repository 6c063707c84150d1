package dev.waybill.reports;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.DuplicatedAs;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.FaultProof;
import dev.waybill.ledger.results.Fix;
import dev.waybill.ledger.results.Latency;
import dev.waybill.ledger.results.Life;
import dev.waybill.ledger.results.LostAs;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Timeline;
import dev.waybill.ledger.results.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Results for tests. */
public final class Samples {
  /** Text that would be markup, a table's edge or a terminal's command if it were not escaped. */
  public static final String MARKUP =
      "<img src=x onerror=document.title='run'>\"'|*a* [b](c) @d ]]>&lt;\033[2J\n\0# e";

  private Samples() {}

  /** A cell that went as expected, with 1,000 confirmed messages and these counts. */
  public static CellBuilder cell(
      String scenario, String profile, long lost, long duplicates, long reordered) {
    return Cell.builder(scenario, profile)
        .asExpected()
        .counts(new Counts(new Sent(1000, 0, 0), lost, duplicates, reordered, 0, 0));
  }

  public static CellBuilder clean(String scenario, String profile) {
    return cell(scenario, profile, 0, 0, 0);
  }

  public static Results results(CellBuilder... cells) {
    return Results.of(
        "core",
        7,
        false,
        Duration.ofSeconds(40),
        Map.of("redis", "7.0.15"),
        Stream.of(cells).map(CellBuilder::build).toList());
  }

  /** A small run with every tone in it. */
  public static Results mixed() {
    return results(
        clean("baseline", "pubsub"),
        clean("baseline", "streams"),
        detailed("subscriber-gone", "pubsub", "text"),
        clean("subscriber-gone", "streams"),
        cell("crash-before-ack", "pubsub", 5, 0, 0)
            .verdict(Verdict.INCONCLUSIVE, "The fault did not fire."),
        cell("crash-before-ack", "streams", 0, 1, 0),
        Cell.builder("maxlen-trim", "pubsub").verdict(Verdict.NOT_APPLICABLE, "It stores nothing."),
        cell("maxlen-trim", "streams", 901, 0, 0).verdict(Verdict.VIOLATED, "One too many."));
  }

  /** Results in which every text is this one. */
  public static Results allText(String text) {
    return new Results(
        Results.FORMAT,
        7,
        Map.of(text, text),
        text,
        true,
        1,
        List.of(
            detailed(text, text, text).verdict(Verdict.VIOLATED, text).build(),
            detailed(text, text + 2, text)
                .profileInfo(ProfileInfo.of(text, text, List.of(text)).pitfallFixedBy(text))
                .build()),
        List.of(new Benchmark(text, 100, 2.5e5, 1, 2, new Latency(1, 2, 3, 4, 5))));
  }

  /** A cell that lost 900 messages, with every part filled in. */
  public static CellBuilder detailed(String scenario, String profile, String text) {
    List<Long> rising = LongStream.rangeClosed(1, 100).map(slice -> slice * 10).boxed().toList();
    return cell(scenario, profile, 900, 0, 0)
        .question(text)
        .profileInfo(ProfileInfo.of(text, text, List.of(text)))
        .fault(new FaultProof(true, 30, List.of(text + " evidence")))
        .settings(Map.of(text, text))
        .expectations(List.of(new Expectation(Anomaly.LOST, Expectation.Rule.REQUIRED, text)))
        .examples(Map.of(Anomaly.LOST, List.of(text)))
        .lostAs(new LostAs(800, 0, 100, 0))
        .duplicatedAs(new DuplicatedAs(0, 0))
        .recoverySeconds(0.25)
        .latency(new Latency(1, 2, 3, 4, 5))
        .peakBacklog(12)
        .observations(List.of(text))
        .cause(text + " cause")
        .fix(new Fix(text + " fix", "streams"))
        .timeline(
            new Timeline(
                34,
                rising,
                rising,
                rising,
                Map.of(Anomaly.LOST, rising),
                List.of(new Timeline.Band(text, 2, 32))))
        .life(new Life(text, List.of(new Life.Step(2.5, "send", text))))
        .rerun("waybill run " + text)
        .history("histories/gone")
        .logs(List.of("logs/" + text))
        .origin(text);
  }

  /**
   * The shape of the full suite: six profiles everywhere, and variants and pitfalls here and there.
   */
  public static Results sparse(int scenarios) {
    List<CellBuilder> cells = new ArrayList<>();
    String text = "A sentence of about the length that causes and reasons have in a real run.";
    for (int row = 0; row < scenarios; row++) {
      cells.add(detailed("scenario-" + row, "variant-" + row / 2, text));
      for (int column = 0; column < 6; column++) {
        cells.add(detailed("scenario-" + row, "main-" + column, text));
      }
      if (row % 3 == 0) {
        cells.add(
            detailed("scenario-" + row, "pitfall-" + row, text)
                .profileInfo(ProfileInfo.NONE.pitfallFixedBy("main-1")));
      }
    }
    return results(cells.toArray(CellBuilder[]::new));
  }
}
