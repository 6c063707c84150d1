package dev.waybill.ledger.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.history.HistoryWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFolderTest {
  @TempDir Path parent;

  private Path folder() {
    return parent.resolve("out");
  }

  private void run(String profile) throws IOException {
    try (ReportFolder out = ReportFolder.open(folder())) {
      record(out, profile);
      out.publish();
    }
  }

  private static void record(ReportFolder out, String profile) throws IOException {
    try (HistoryWriter writer = HistoryWriter.open(out.history("baseline", profile, 1))) {
      writer.subscribed(profile);
    }
    Files.writeString(out.file("report.json"), profile);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> tree = Files.walk(folder())) {
      return tree.filter(Files::isRegularFile)
          .map(path -> folder().relativize(path).toString())
          .toList();
    }
  }

  @Test
  void nextRunReplacesOnlyWhatWaybillWrote() throws IOException {
    run("list");
    Files.writeString(folder().resolve("histories/baseline/notes.txt"), "mine");

    run("kafka");

    assertThat(files())
        .containsExactlyInAnyOrder(
            "report.json",
            "waybill-files.txt",
            "histories/baseline/notes.txt",
            "histories/baseline/kafka/writer-1.events");
    assertThat(folder().resolve("histories/baseline/list")).doesNotExist();
  }

  @Test
  void foreignReportIsRefusedAndItsFolderLeftAsItWas() throws IOException {
    Files.writeString(Files.createDirectory(folder()).resolve("index.html"), "my site");

    assertThatThrownBy(() -> ReportFolder.open(folder()))
        .hasMessageContaining("index.html is in the way");
    assertThat(files()).containsExactly("index.html");
  }

  @Test
  void fileThatWasReplacedSinceIsNoLongerOurs() throws IOException {
    run("list");
    Files.writeString(folder().resolve("report.json"), "mine");

    assertThatThrownBy(() -> run("kafka")).hasMessageContaining("report.json is in the way");
  }

  @Test
  void fileThatAppearsDuringTheRunCostsNeitherItNorTheRun() throws IOException {
    try (ReportFolder out = ReportFolder.open(folder())) {
      record(out, "list");
      Files.writeString(folder().resolve("report.json"), "mine");

      assertThatThrownBy(out::publish).hasMessageContaining("This run's files are in");
    }

    assertThat(folder().resolve("report.json")).hasContent("mine");
    assertThat(files()).anyMatch(name -> name.matches("waybill-run-\\d+/report.json"));
  }

  @Test
  void fileListCannotReachOutsideTheFolder() throws IOException {
    run("list");
    Path outside = Files.copy(folder().resolve("report.json"), parent.resolve("outside"));
    Path list = folder().resolve("waybill-files.txt");
    String entry =
        Files.readAllLines(list).stream()
            .filter(line -> line.endsWith("report.json"))
            .findFirst()
            .orElseThrow();
    Files.writeString(
        list, entry.replace("report.json", "../outside") + "\n", StandardOpenOption.APPEND);

    run("kafka");

    assertThat(outside).exists();
  }

  @Test
  void twoRunsAtOnceEachPublishAWholeReport() throws IOException {
    try (ReportFolder slow = ReportFolder.open(folder())) {
      record(slow, "kafka");
      run("list");
      assertThat(folder().resolve("report.json")).hasContent("list");
      slow.publish();
    }

    assertThat(files())
        .containsExactlyInAnyOrder(
            "report.json", "waybill-files.txt", "histories/baseline/kafka/writer-1.events");
    assertThat(folder().resolve("report.json")).hasContent("kafka");
  }

  @Test
  void abandonedRunLeavesTheEarlierReportAndIsSweptUp() throws IOException {
    run("list");
    List<String> before = files();
    Files.createFile(Files.createDirectory(folder().resolve(".waybill-run-1")).resolve(".lock"));

    try (ReportFolder out = ReportFolder.open(folder())) {
      record(out, "kafka");
    }

    assertThat(files()).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void namesAndRepeatsGetPathsOfTheirOwnInsideTheFolder() throws IOException {
    try (ReportFolder out = ReportFolder.open(folder())) {
      assertThat(out.relative(out.history("..", "a/b", 1))).isEqualTo("histories/%2E%2E/a%2Fb");
      assertThat(out.logs("s", "p", 2)).isNotEqualTo(out.logs("s", "p.2", 1));
      assertThat(out.asPublished("See " + out.logs())).isEqualTo("See " + folder().resolve("logs"));
    }
  }

  @Test
  void placeThatCannotBeAFolderIsRefused() throws IOException {
    Files.createFile(folder());

    assertThatThrownBy(() -> ReportFolder.open(folder().resolve("below")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("Cannot write the report to");
  }

  @Test
  void threadsThatOutliveAnInterruptedRunLeaveNothingForGood(@TempDir Path out) throws IOException {
    ReportFolder interrupted = ReportFolder.open(out);
    Path logs = interrupted.logs();
    interrupted.close();

    assertThatThrownBy(() -> interrupted.history("baseline", "list", 1))
        .isInstanceOf(IllegalStateException.class);
    assertThat(logs.getParent()).doesNotExist();

    Files.createDirectories(logs);
    ReportFolder.open(out).close();
    assertThat(logs.getParent()).doesNotExist();
  }
}
