package dev.waybill.migration;

import static dev.waybill.migration.Workload.copy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.kafka.Records;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Findings.Fault;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class VerifyTest {
  @AutoClose private final Workload work = new Workload();

  @Test
  void namesEachKindOfFault() {
    work.add(1, 10);
    work.redis("XADD", work.topic, "12-0", "user", "u", "n", "12");
    Migration migration =
        work.migration(builder -> builder.partitions(1).keyField("user").valueField("n"));
    copy(migration);
    List<Message> copies = work.records().stream().map(Records::toMessage).toList();
    work.produce(0, Message.of("u1", "written straight to Kafka"));
    assertThat(migration.verify(Duration.ZERO).ok()).isTrue();

    work.deleteRecordsBefore(0, 2);
    work.forgeCopy(0, copies.get(1));
    work.forgeCopy(0, copies.get(5));
    work.add(13, 14);
    work.forgeCopy(0, forged("13-0"));
    Verification verification = work.migration(builder -> builder).verify(Duration.ZERO);

    assertThat(verification.faults())
        .containsExactly(
            new Verification.Found(Fault.MISSING, 2, List.of("1-0", "14-0")),
            new Verification.Found(Fault.DIFFERENT, 1, List.of("13-0 (value)")),
            new Verification.Found(Fault.DUPLICATED, 1, List.of("6-0")),
            new Verification.Found(Fault.REORDERED, 1, List.of("2-0")));
    work.forgeCopy(0, forged("13-5"));
    assertThat(migration.verify(Duration.ZERO).count(Fault.UNEXPECTED)).isEqualTo(1);
  }

  @Test
  void copyThatAConsumerPublishedAgainIsNoFault() {
    work.add(1, 10);
    copy(work.keyed());
    Message retried = Records.toMessage(work.records().get(0));
    IntStream.range(0, 3).forEach(partition -> work.produce(partition, retried));
    work.add(11, 20);
    copy(work.keyed());

    assertThat(work.keyed().verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 20L);
  }

  @Test
  void entriesThatCameFromKafkaAreNeitherAwaitedNorMissed() {
    work.add(1, 10);
    Migration migration = work.keyed();
    copy(migration);
    IntStream.rangeClosed(11, 14).forEach(n -> work.produce(0, Message.of("u1", "" + n)));
    migration.rollback(
        List.of(),
        new HandoverOptions(0, false, Duration.ZERO),
        CopyOptions.BACKLOG,
        CopyListener.QUIET);

    assertThat(migration.verify(Duration.ZERO))
        .isEqualTo(new Verification(true, 10, 0, List.of(), List.of()));
    work.redis("XTRIM", work.topic, "MAXLEN", 1);
    assertThat(migration.verify(Duration.ZERO))
        .isEqualTo(new Verification(true, 0, 10, List.of(), List.of()));

    work.redis("XADD", work.topic, "*", "user", "u5", "n", "15");
    work.redis("XTRIM", work.topic, "MAXLEN", 0);
    assertThat(migration.verify(Duration.ZERO).count(Fault.MISSING)).isEqualTo(1);
  }

  @Test
  void streamThatWasMadeAgainIsNotTakenForCopied() {
    work.add(1, 10);
    copy(work.keyed());
    work.redis("DEL", work.topic);
    work.add(11, 13);

    assertThat(work.keyed().status().lag()).hasValue(3);
    assertThat(work.keyed().verify(Duration.ZERO).count(Fault.MISSING)).isEqualTo(3);
  }

  @Test
  void topicThatTimesItsOwnRecordsIsCompared() {
    work.add(1, 10);
    Migration migration =
        work.migration(builder -> builder.topicConfig("message.timestamp.type", "LogAppendTime"));
    copy(migration);

    assertThat(migration.verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 10L);
  }

  @Test
  void partitionsThatHoldMoreThanItBuffersWaitTheirTurn() {
    byte[] large = new byte[900_000];
    for (int n = 0; n < 36; n++) {
      work.redis("XADD", work.topic, "*", "user", "u" + n / 4, "n", large);
    }
    copy(work.keyed());

    assertThat(work.keyed().verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 36L);
  }

  private Message forged(String id) {
    return Message.of("u3", "wrong")
        .withHeader(Origin.SOURCE, "redis-streams:" + work.topic)
        .withHeader(Origin.ID, id);
  }
}
