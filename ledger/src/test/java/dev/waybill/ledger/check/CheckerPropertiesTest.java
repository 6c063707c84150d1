package dev.waybill.ledger.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.Histories;
import dev.waybill.ledger.check.NaiveChecker.Step;
import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.history.ProducerLog;
import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Timeline;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.statistics.Statistics;

class CheckerPropertiesTest {
  @Provide
  Arbitrary<List<Step>> histories() {
    Arbitrary<EventKind> kinds =
        Arbitraries.frequency(
            Tuple.of(6, EventKind.SEND),
            Tuple.of(8, EventKind.CONFIRMED),
            Tuple.of(2, EventKind.REJECTED),
            Tuple.of(1, EventKind.UNKNOWN),
            Tuple.of(14, EventKind.HANDLED),
            Tuple.of(1, EventKind.DEAD_LETTERED),
            Tuple.of(1, EventKind.SUBSCRIBED),
            Tuple.of(1, EventKind.RECEIVED),
            Tuple.of(1, EventKind.ACKED));
    Arbitrary<Long> ids = Arbitraries.of(0L, 1L, 2L, 3L, 4095L, 4096L, 70_000L, -5L, 1L << 40);
    return Combinators.combine(
            kinds, ids, Arbitraries.of(Event.NO_KEY, 0), Arbitraries.of("a", "a", "b"))
        .as(
            (kind, id, key, actor) ->
                new Step(kind, id, kind == EventKind.SEND ? key : Event.NO_KEY, actor))
        .list()
        .ofMaxSize(80)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  @Property(seed = "1", tries = 1000)
  void shuffledLinesWithTimesGiveTheNaiveCounts(@ForAll("histories") List<Step> steps) {
    List<String> lines = new ArrayList<>();
    for (Step step : steps) {
      lines.add(
          "{\"t\": %s, \"event\": \"%s\", \"id\": %s, \"key\": %s, \"%s\": \"%s\"}"
              .formatted(
                  lines.size(),
                  step.kind().label(),
                  lines.size() % 2 == 0 ? step.id() : "\"" + step.id() + "\"",
                  step.key() == Event.NO_KEY ? "null" : step.key(),
                  step.kind().byProducer() ? "producer" : "group",
                  step.actor()));
    }
    Collections.shuffle(lines, new Random(steps.size()));
    Counts expected = new NaiveChecker(steps).counts();

    assertThat(Checker.check(Histories.read(String.join("\n", lines))).counts())
        .isEqualTo(expected);

    for (Anomaly anomaly : Anomaly.values()) {
      Statistics.label(anomaly.label())
          .collect(expected.of(anomaly) > 0)
          .coverage(
              both -> {
                both.check(true).percentage(share -> share > 5);
                both.check(false).percentage(share -> share > 2);
              });
    }
  }

  @Property(seed = "2", tries = 200)
  void recordedHistoryAndItsExportGiveTheNaiveCounts(@ForAll("histories") List<Step> steps)
      throws IOException {
    Path folder = Files.createTempDirectory("history");
    try {
      record(steps, folder);
      RecordedHistory history = RecordedHistory.open(folder);
      Counts expected = new NaiveChecker(steps).counts();

      assertThat(Checker.check(history).counts()).isEqualTo(expected);
      assertThat(Checker.check(Histories.read(Histories.export(history))).counts())
          .isEqualTo(expected);
    } finally {
      for (File file : folder.toFile().listFiles()) {
        Files.delete(file.toPath());
      }
      Files.delete(folder);
    }
  }

  @Property(seed = "3", tries = 300)
  void timelineAddsUpToTheCounts(@ForAll("histories") List<Step> steps) {
    History history =
        Histories.read(
            IntStream.range(0, steps.size())
                .mapToObj(
                    at ->
                        "{\"t\": %s, \"event\": \"%s\", \"id\": %s}"
                            .formatted(at * 1000, steps.get(at).kind().label(), steps.get(at).id()))
                .collect(joining("\n")));
    Findings findings = Checker.check(history);
    Counts counts = findings.counts();

    Timeline timeline = Measures.of(history, findings).timeline();

    assertThat(timeline.published()).isSorted().endsWith(counts.sent().confirmed());
    assertThat(timeline.handled()).isSorted().endsWith(counts.sent().confirmed() - counts.lost());
    assertThat(timeline.backlog()).allMatch(waiting -> waiting >= 0);
    assertThat(timeline.anomalies().keySet()).containsExactlyElementsOf(counts.anomalies());
    timeline
        .anomalies()
        .forEach(
            (anomaly, slices) ->
                assertThat(slices.stream().mapToLong(n -> n).sum()).isEqualTo(counts.of(anomaly)));
  }

  /** Spreads the events over three files, so that reading them has to merge. */
  private static void record(List<Step> steps, Path folder) {
    AtomicLong clock = new AtomicLong(-20);
    List<HistoryWriter> writers =
        Stream.generate(() -> HistoryWriter.open(folder, clock::incrementAndGet)).limit(3).toList();
    Random random = new Random(steps.size());
    for (Step step : steps) {
      HistoryWriter writer = writers.get(random.nextInt(writers.size()));
      ProducerLog producer = writer.producer(step.actor());
      ConsumerLog consumer = writer.consumer(step.actor(), "member-" + random.nextInt(2));
      switch (step.kind()) {
        case SEND -> producer.send(step.id(), step.key(), 0);
        case CONFIRMED -> producer.confirmed(step.id());
        case REJECTED -> producer.rejected(step.id());
        case UNKNOWN -> producer.unknown(step.id());
        case RECEIVED -> consumer.received(step.id(), true);
        case HANDLED -> consumer.handled(step.id());
        case ACKED -> consumer.acked(step.id());
        case DEAD_LETTERED -> consumer.deadLettered(step.id());
        default -> consumer.subscribed();
      }
    }
    writers.forEach(HistoryWriter::close);
  }
}
