package dev.waybill.ledger.check;

import static dev.waybill.ledger.Histories.history;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.history.ProducerLog;
import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Sent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckerTest {
  private static Counts check(String events) {
    return Checker.check(history(events)).counts();
  }

  @Test
  void messageHandledOnceIsClean() {
    assertThat(check("send 1; confirmed 1; received 1; handled 1; acked 1"))
        .isEqualTo(new Counts(new Sent(1, 0, 0), 0, 0, 0, 0, 0));
  }

  @Test
  void ackWithoutHandlingIsALoss() {
    assertThat(check("confirmed 1; received 1; acked 1").lost()).isEqualTo(1);
  }

  @Test
  void withNoConsumerAtAllOneGroupIsOwedEverything() {
    assertThat(check("confirmed 1; confirmed 2").lost()).isEqualTo(2);
  }

  @Test
  void unansweredPublishIsNeitherLostNorUnexpected() {
    assertThat(check("send 1; send 2; unknown 2; send 3; handled 3"))
        .isEqualTo(new Counts(new Sent(0, 0, 3), 0, 0, 0, 0, 0));
  }

  @Test
  void anyConfirmedAttemptConfirms() {
    assertThat(check("rejected 1; confirmed 1; unknown 1").sent()).isEqualTo(new Sent(1, 0, 0));
  }

  @Test
  void messageIsRejectedOnlyIfEveryAttemptWas() {
    assertThat(check("send 1; send 1; send 1; rejected 1; rejected 1; rejected 1").sent())
        .isEqualTo(new Sent(0, 1, 0));
    assertThat(check("send 1; send 1; send 1; rejected 1; rejected 1").sent())
        .isEqualTo(new Sent(0, 0, 1));
    assertThat(check("rejected 1; send 1").sent()).isEqualTo(new Sent(0, 0, 1));
    assertThat(check("unknown 1; rejected 1").sent()).isEqualTo(new Sent(0, 0, 1));
  }

  @Test
  void everyFurtherHandlingIsADuplicateEvenOfAGhost() {
    Counts counts = check("confirmed 1; handled 1; handled 1; handled 1; handled x; handled x");

    assertThat(counts.duplicates()).isEqualTo(3);
    assertThat(counts.unexpected()).isEqualTo(1);
  }

  @Test
  void rejectedMessageThatIsHandledIsUnexpected() {
    assertThat(check("rejected 1; handled 1").unexpected()).isEqualTo(1);
  }

  @Test
  void deadLetterIsCountedOnceAndIsNoLoss() {
    assertThat(check("confirmed 1; dead-lettered 1; dead-lettered 1"))
        .isEqualTo(new Counts(new Sent(1, 0, 0), 0, 0, 0, 0, 1));
  }

  @Test
  void eachGroupIsOwedEverything() {
    Findings findings =
        Checker.check(
            history(
                "subscribed group=idle; confirmed 1; confirmed 2; handled 1 group=a; handled 1 group=b; handled 2 group=b"));

    assertThat(findings.groups()).extracting(GroupFindings::name).containsExactly("a", "b", "idle");
    assertThat(findings.groups())
        .extracting(group -> group.count(Anomaly.LOST))
        .containsExactly(1L, 0L, 2L);
    assertThat(findings.counts()).isEqualTo(new Counts(new Sent(2, 0, 0), 3, 0, 0, 0, 0));
  }

  @Test
  void membersOfAGroupShareItsDuplicates() {
    assertThat(check("confirmed 1; handled 1 consumer=a; handled 1 consumer=b").duplicates())
        .isEqualTo(1);
  }

  @Test
  void everyMessageThatWasOvertakenIsReordered() {
    assertThat(
            check("confirmed 1; confirmed 2; confirmed 3; handled 3; handled 1; handled 2")
                .reordered())
        .isEqualTo(2);
  }

  @Test
  void orderIsThatOfFirstSendsAndNotOfIdsOrAnswers() {
    assertThat(
            check("send 9; send 1; send 9; confirmed 1; confirmed 9; handled 9; handled 1")
                .reordered())
        .isZero();
  }

  @Test
  void orderHoldsOnlyWithinOneProducerAndKey() {
    assertThat(check("confirmed 1 key=a; confirmed 2 key=b; handled 2; handled 1").reordered())
        .isZero();
    assertThat(check("confirmed 1 key=a; confirmed 2; handled 2; handled 1").reordered()).isZero();
    assertThat(
            check("confirmed 1 producer=p; confirmed 2 producer=q; handled 2; handled 1")
                .reordered())
        .isZero();
    assertThat(check("confirmed 1 key=a; confirmed 2 key=a; handled 2; handled 1").reordered())
        .isEqualTo(1);
  }

  @Test
  void retriedMessageNeitherLandsLateNorOvertakes() {
    assertThat(check("unknown 1; confirmed 2; confirmed 1; handled 2; handled 1").reordered())
        .isZero();
    assertThat(check("confirmed 1; rejected 2; confirmed 2; handled 2; handled 1").reordered())
        .isZero();
  }

  @Test
  void handlingBeforeTheConfirmationStillCountsForOrder() {
    assertThat(check("send 1; send 2; handled 2; handled 1; confirmed 1; confirmed 2").reordered())
        .isEqualTo(1);
  }

  @Test
  void examplesAreTheFirstTenIdsAsWritten() {
    History history =
        history(
            IntStream.range(0, 12).mapToObj(n -> "confirmed m" + n).collect(joining(";"))
                + "; handled m0; handled ghost");

    assertThat(Checker.check(history).examples(history))
        .containsOnly(
            Map.entry(Anomaly.LOST, IntStream.rangeClosed(1, 10).mapToObj(n -> "m" + n).toList()),
            Map.entry(Anomaly.UNEXPECTED, List.of("ghost")));
  }

  @Test
  void countsStayExactAcrossManyPagesAndSparseIds(@TempDir Path folder) {
    try (HistoryWriter writer = HistoryWriter.open(folder)) {
      ProducerLog producer = writer.producer("p");
      ConsumerLog consumer = writer.consumer("g", "c");
      for (int id :
          IntStream.concat(IntStream.range(0, 100_000), IntStream.of(900_000_000)).toArray()) {
        producer.send(id, id % 70_000, 0);
        producer.confirmed(id);
      }
      IntStream.range(70_000, 100_000).forEach(consumer::handled);
      IntStream.range(10, 70_000).forEach(consumer::handled);
      LongStream.of(200_000, 1_000_000_000, (1 << 30) - 1, 1 << 30, -1, Long.MAX_VALUE)
          .forEach(consumer::handled);
    }
    History history = RecordedHistory.open(folder);

    Findings findings = Checker.check(history);

    assertThat(findings.counts())
        .isEqualTo(new Counts(new Sent(100_001, 0, 0), 11, 0, 29_990, 6, 0));
    assertThat(findings.ids(Anomaly.LOST).toArray())
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 900_000_000);
    assertThat(findings.examples(history).get(Anomaly.UNEXPECTED))
        .contains("-1", "1073741824", "9223372036854775807");
  }
}
