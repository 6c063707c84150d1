package dev.waybill.ledger.check;

import static dev.waybill.ledger.Histories.history;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Life;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasuresTest {
  private static final String OUTAGE =
      """
      subscribed s=90; confirmed 1 s=100; handled 1 s=100.5; fault name=gone s=101; confirmed 2 s=102; confirmed 3 s=103;
      confirmed 4 s=104; heal name=gone s=105; confirmed 5 s=105.5; handled 2 s=106; handled 4 s=107; handled 5 s=110""";

  private static Measures measure(String events) {
    History history = history(events);
    return Measures.of(history, Checker.check(history));
  }

  @Test
  void timelineShowsTheFaultTheBacklogAndWhereTheLostMessageWasSent() {
    Timeline timeline = measure(OUTAGE).timeline();

    assertThat(timeline.seconds()).isEqualTo(10);
    assertThat(timeline.faults()).containsExactly(new Timeline.Band("gone", 1, 5));
    assertThat(timeline.published()).hasSize(100);
    assertThat(Stream.of(0, 45, 65, 99).map(timeline.published()::get))
        .containsExactly(1L, 4L, 5L, 5L);
    assertThat(Stream.of(0, 45, 65, 99).map(timeline.handled()::get))
        .containsExactly(0L, 1L, 2L, 4L);
    assertThat(Stream.of(0, 10, 45, 57, 65, 99).map(timeline.backlog()::get))
        .containsExactly(1L, 0L, 2L, 3L, 2L, 1L);
    assertThat(timeline.anomalies().get(Anomaly.LOST).indexOf(1L)).isEqualTo(29);
  }

  @Test
  void lostMessagesAreNoBacklog() {
    assertThat(measure(OUTAGE).peakBacklog()).isEqualTo(3);
  }

  @Test
  void slowestGroupSetsBacklogAndProgress() {
    Timeline timeline =
        measure("confirmed 1 s=0; handled 1 group=fast s=1; handled 1 group=slow s=10").timeline();

    assertThat(timeline.backlog().get(50)).isEqualTo(1);
    assertThat(timeline.handled().get(50)).isZero();
  }

  @Test
  void recoveryEndsWithTheLastMessageSentBeforeTheHeal() {
    assertThat(measure(OUTAGE).recoverySeconds()).isEqualTo(2);
    assertThat(
            measure("fault name=f s=0; confirmed 1 s=1; heal name=f s=1; handled 1 s=4")
                .recoverySeconds())
        .isEqualTo(3);
  }

  @Test
  void recoveryIsZeroWithNoBacklogAndAbsentWithNoFaultOrNoResumption() {
    assertThat(measure("confirmed 1 s=0; handled 1 s=1; fault name=f s=2").recoverySeconds())
        .isZero();
    assertThat(
            measure("confirmed 1 s=0; confirmed 2 s=0; fault name=f s=2; handled 1 s=2")
                .recoverySeconds())
        .isZero();
    assertThat(measure("confirmed 1 s=0; handled 1 s=1").recoverySeconds()).isNull();
    assertThat(measure("confirmed 1 s=0; fault name=f s=1; heal name=f s=2").recoverySeconds())
        .isNull();
  }

  @Test
  void overlappingFaultsKeepTheirOwnBands() {
    assertThat(
            measure(
                    "heal name=stray s=0; fault name=a s=1; fault name=b s=2; heal name=a s=3; fault name=a s=4")
                .timeline()
                .faults())
        .containsExactly(
            new Timeline.Band("a", 1, 3),
            new Timeline.Band("b", 2, 2),
            new Timeline.Band("a", 4, 4));
  }

  @Test
  void latencyRunsFromWhenTheSendWasDueToTheFirstHandling(@TempDir Path folder) {
    AtomicLong millis = new AtomicLong(1000);
    try (HistoryWriter writer =
        HistoryWriter.open(folder, () -> millis.getAndAdd(100) * 1_000_000)) {
      writer.producer("p").send(1, Event.NO_KEY, 400_000_000);
      writer.producer("p").confirmed(1);
      writer.consumer("g", "c").handled(1);
      writer.consumer("g", "c").received(1, true);
      writer.consumer("g", "c").handled(1);
    }
    History history = RecordedHistory.open(folder);

    Measures measures = Measures.of(history, Checker.check(history));

    assertThat(measures.latency().p50Millis()).isCloseTo(800, withinPercentage(0.2));
    assertThat(measures.latency().maxMillis()).isCloseTo(800, withinPercentage(0.2));
    assertThat(measures.life().steps()).contains(new Life.Step(0.3, "redelivered", "c in g"));
  }

  @Test
  void lifeTellsOfTheFirstAffectedMessageAndTheFaultsAroundIt() {
    assertThat(measure(OUTAGE).life())
        .isEqualTo(
            new Life(
                "3",
                List.of(
                    new Life.Step(1, "fault", "gone"),
                    new Life.Step(3, "confirmed", ""),
                    new Life.Step(5, "heal", "gone"))));
  }

  @Test
  void lifeLeavesOutDistantFaultsAndEndlessRepeats() {
    assertThat(
            measure(
                    "fault name=a; fault name=b; fault name=c; subscribed; confirmed 1 producer=p; fault name=d; fault name=e; fault name=f")
                .life()
                .steps())
        .extracting(Life.Step::who)
        .containsExactly("b", "c", "p", "d", "e");
    assertThat(measure("confirmed 1" + "; handled 1".repeat(100)).life().steps()).hasSize(40);
  }

  @Test
  void emptyHistoryHasNothingToMeasure() {
    Measures measures = measure("subscribed");

    assertThat(measures.latency()).isNull();
    assertThat(measures.life()).isNull();
    assertThat(measures.peakBacklog()).isZero();
  }

  @Test
  void cellIsFilledFromItsHistory() {
    History history = history(OUTAGE);

    Cell cell = Measures.fill(Cell.builder("s", "p"), history, Checker.check(history)).build();

    assertThat(cell.counts()).isEqualTo(new Counts(new Sent(5, 0, 0), 1, 0, 0, 0, 0));
    assertThat(cell.examples()).isEqualTo(Map.of(Anomaly.LOST, List.of("3")));
    assertThat(
            new Measures(
                cell.timeline(),
                cell.latency(),
                cell.peakBacklog(),
                cell.recoverySeconds(),
                cell.life()))
        .isEqualTo(measure(OUTAGE));
  }
}
