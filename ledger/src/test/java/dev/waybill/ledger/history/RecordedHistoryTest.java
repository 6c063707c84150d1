package dev.waybill.ledger.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.Histories;
import dev.waybill.ledger.check.Checker;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class RecordedHistoryTest {
  private static final String VERSION_ONE =
      "57424849"
          + "01000000"
          + "4b00000000000000"
          + "0f000170"
          + "00000a0e0608"
          + "01000a00"
          + "02000a02"
          + "03000a02"
          + "0f01670163"
          + "04010a11"
          + "15010a0e"
          + "06010a00"
          + "07010a00"
          + "08010a0f"
          + "0f000166"
          + "09020a02"
          + "0a020a00";

  @TempDir Path folder;

  @Test
  void versionOneIsPinned() throws IOException {
    AtomicLong clock = new AtomicLong();
    try (HistoryWriter writer = HistoryWriter.open(folder, () -> clock.addAndGet(10))) {
      ProducerLog producer = writer.producer("p");
      producer.send(7, 3, 6);
      producer.confirmed(7);
      producer.rejected(8);
      producer.unknown(9);
      ConsumerLog consumer = writer.consumer("g", "c");
      consumer.subscribed();
      consumer.received(7, true);
      consumer.handled(7);
      consumer.acked(7);
      consumer.deadLettered(-1);
      writer.fault("f");
      writer.heal("f");
    }

    assertThat(HexFormat.of().formatHex(Files.readAllBytes(file()))).isEqualTo(VERSION_ONE);
    assertThat(Histories.export(RecordedHistory.open(folder)))
        .isEqualTo(
            """
            {"t":0,"event":"send","id":7,"key":3,"due":-4,"producer":"p"}
            {"t":10,"event":"confirmed","id":7,"producer":"p"}
            {"t":20,"event":"rejected","id":8,"producer":"p"}
            {"t":30,"event":"unknown","id":9,"producer":"p"}
            {"t":40,"event":"subscribed","group":"g","consumer":"c"}
            {"t":50,"event":"received","id":7,"group":"g","consumer":"c","redelivered":true}
            {"t":60,"event":"handled","id":7,"group":"g","consumer":"c"}
            {"t":70,"event":"acked","id":7,"group":"g","consumer":"c"}
            {"t":80,"event":"dead-lettered","id":-1,"group":"g","consumer":"c"}
            {"t":90,"event":"fault","name":"f"}
            {"t":100,"event":"heal","name":"f"}
            """);
  }

  @Test
  void newerForeignAndDamagedFilesAreRefused() throws IOException {
    assertRefused(VERSION_ONE.replace("5742484901", "5742484902"), "format 2");
    assertRefused("00" + VERSION_ONE, "not a Waybill history");
    assertRefused(VERSION_ONE.substring(0, 60), "damaged or cut short");
    assertRefused(VERSION_ONE.replace("06010a00", "06090a00"), "damaged");
    assertRefused(VERSION_ONE.replace("06010a00", "0d010a00"), "damaged");
  }

  @Test
  void writerKilledBeforeItsHeaderLeavesAnEmptyHistory() throws IOException {
    Files.createFile(file());

    assertThat(Histories.events(RecordedHistory.open(folder))).isEmpty();
  }

  @Test
  void everyRecordedEventSurvivesSigkillAndTakesLittleRoom() throws Exception {
    Process child = start("");
    long reported;
    try (BufferedReader lines = child.inputReader(UTF_8)) {
      lines.readLine();
      reported = Long.parseLong(lines.readLine());
    } finally {
      child.destroyForcibly();
    }
    assertThat(child.waitFor()).isEqualTo(128 + 9);

    RecordedHistory.open(folder).trim();

    assertThat(countUnbrokenIds()).isGreaterThanOrEqualTo(reported);
    assertThat(Files.size(file()))
        .isEqualTo(NativeFile.open(file()).length())
        .isLessThan(6 * countUnbrokenIds());
  }

  @Test
  void runningOutOfRoomIsAClearErrorAndKeepsWhatWasRecorded() throws Exception {
    Process child = start("ulimit -f 200; ");
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).isZero();
    assertThat(output)
        .contains(
            countUnbrokenIds() + " Could not record the history in " + file(), "Free some space");
  }

  @Test
  void threadsShareAWriterEvenWhenInterrupted() {
    try (HistoryWriter writer = HistoryWriter.open(folder)) {
      IntStream.range(0, 4)
          .mapToObj(
              thread ->
                  CompletableFuture.runAsync(
                      () -> {
                        Thread.currentThread().interrupt();
                        ConsumerLog log = writer.consumer("g" + thread, "c");
                        IntStream.range(0, 20_000).forEach(log::handled);
                        assertThat(Thread.interrupted()).isTrue();
                      },
                      task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);
    }
    List<Long> times = new ArrayList<>();
    RecordedHistory history = RecordedHistory.open(folder);
    history.replay(event -> times.add(event.timeNanos()));

    assertThat(times).hasSize(80_000).isSorted();
    assertThat(Checker.check(history).groups())
        .hasSize(4)
        .allMatch(group -> group.handled().getCardinality() == 20_000);
  }

  @Test
  void openHistoryIsASnapshotAndTrimmingSparesALiveWriter() throws IOException {
    try (HistoryWriter writer = HistoryWriter.open(folder)) {
      ConsumerLog log = writer.consumer("g", "c");
      log.handled(0);
      RecordedHistory snapshot = RecordedHistory.open(folder);
      log.handled(1);
      snapshot.trim();
      IntStream.range(2, 3000).forEach(log::handled);

      assertThat(Histories.events(snapshot)).containsExactly("handled 0");
    }
  }

  @Test
  void equalTimesKeepTheOrderOfFiles() {
    try (HistoryWriter first = HistoryWriter.open(folder, () -> 5);
        HistoryWriter second = HistoryWriter.open(folder, () -> 5)) {
      second.consumer("g", "c").handled(3);
      first.consumer("g", "c").handled(1);
      first.consumer("g", "c").handled(2);
    }

    assertThat(Histories.events(RecordedHistory.open(folder)))
        .containsExactly("handled 1", "handled 2", "handled 3");
  }

  @Test
  void misuseOfAWriterIsRefused() {
    HistoryWriter writer = HistoryWriter.open(folder);
    assertThatThrownBy(() -> writer.producer("x".repeat(1001))).hasMessageContaining("1000 bytes");
    writer.close();
    assertThatThrownBy(() -> writer.subscribed("g")).hasMessageContaining("is closed");
  }

  private Path file() {
    return folder.resolve("writer-1.events");
  }

  private void assertRefused(String hex, String complaint) throws IOException {
    Files.write(file(), HexFormat.of().parseHex(hex));
    assertThatThrownBy(() -> Histories.events(RecordedHistory.open(folder)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(complaint);
  }

  private long countUnbrokenIds() {
    RoaringBitmap handled = Checker.check(RecordedHistory.open(folder)).groups().get(0).handled();
    assertThat(handled.last()).isEqualTo(handled.getCardinality() - 1);
    return handled.getCardinality();
  }

  private Process start(String limits) throws IOException {
    return new ProcessBuilder(
            "sh",
            "-c",
            limits + "exec \"$@\"",
            "sh",
            System.getProperty("java.home") + "/bin/java",
            "-XX:-UsePerfData",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            EndlessWriter.class.getName(),
            folder.toString())
        .start();
  }
}
