package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.check.Checker;
import dev.waybill.ledger.check.Measures;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** check, history, report, compare and advise, which need no broker. */
final class SavedResultsCommandsTest {
  @TempDir Path folder;

  /** Saves a run in which "leaky" loses one of 20,000 messages and "tight" loses none. */
  @BeforeEach
  void saveResults() throws IOException {
    try (ReportFolder out = ReportFolder.open(folder)) {
      List<Cell> cells = List.of(record(out, "leaky", 1), record(out, "tight", 0));
      Reports.publish(Results.of("core", 7, false, Duration.ofSeconds(1), Map.of(), cells), out);
    }
  }

  private static Cell record(ReportFolder out, String profile, int lost) {
    Path path = out.history("crash", profile, 1);
    try (HistoryWriter writer = HistoryWriter.open(path)) {
      IntStream.range(0, 20_000).forEach(writer.producer("p")::confirmed);
      IntStream.range(lost, 20_000).forEach(writer.consumer("g", "c")::handled);
    }
    History history = RecordedHistory.open(path);
    return Measures.fill(Cell.builder("crash", profile), history, Checker.check(history))
        .asExpected()
        .history(out.relative(path))
        .build();
  }

  @Test
  void historyPipedIntoCheckGivesTheReportsCounts() throws Exception {
    assertThat(
            Shell.output(folder, "waybill history . crash leaky | waybill check - --json; echo $?"))
        .isEqualTo(
            """
            {"sent": {"confirmed": 20000, "rejected": 0, "unknown": 0}, "lost": 1, "duplicates": 0, "reordered": 0, "unexpected": 0, "deadLettered": 0}
            1
            """);
  }

  @Test
  void closedPipeEndsHistoryQuietly() throws Exception {
    assertThat(Shell.output(folder, "waybill history . crash leaky | head -n 1"))
        .isEqualTo("{\"t\":0,\"event\":\"confirmed\",\"id\":0,\"producer\":\"p\"}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "history . crash tight",
        "compare . leaky tight",
        "inspect memory:// orders --json"
      })
  void resultThatAFullDiskCutShortIsNoSuccess(String command) throws Exception {
    assertThat(Shell.output(folder, "waybill " + command + " >/dev/full; echo $?"))
        .matches("Cannot write to standard output .* incomplete.*\n3\n");
  }

  @Test
  void checkExitsByWhatTheHistoryShows() throws IOException {
    Path twice =
        Files.writeString(
            folder.resolve("twice"),
            "{\"event\":\"confirmed\",\"id\":1}\n"
                + "{\"event\":\"handled\",\"id\":1}\n".repeat(2));

    assertThat(Invocation.of("check", twice).exitCode()).isZero();
    assertThat(Invocation.of("check", twice).out()).contains("duplicates     1  such as 1");
    assertThat(Invocation.of("check", twice, "--require", "no-loss,no-duplicates").exitCode())
        .isEqualTo(1);
    assertThat(Invocation.of("check", Files.createFile(folder.resolve("empty"))).exitCode())
        .isEqualTo(3);
  }

  @Test
  void savedResultsCanBeGatedComparedAndAdvisedOn() {
    Path baseline = folder.resolve("baseline.json");

    assertThat(
            Invocation.of("report", folder, "--baseline", baseline, "--update-baseline").exitCode())
        .isZero();
    assertThat(Invocation.of("report", folder, "--baseline", baseline).out())
        .contains("unchanged in 2 cells");
    assertThat(Invocation.of("report", folder, "--require", "no-loss").exitCode()).isEqualTo(1);
    assertThat(Invocation.of("compare", folder, "leaky", "tight").out())
        .contains("Gains:\n  crash: lost 1 of 20,000 -> clean");
    assertThat(Invocation.of("advise", folder, "--require", "no-loss").out())
        .contains("Met:\n  tight");
  }

  @Test
  void wrongInputIsOneLineAndExitTwo() {
    Path json = folder.resolve("report.json");

    assertThat(
            List.of(
                Invocation.of("check", json),
                Invocation.of("check", folder),
                Invocation.of("check", json, json),
                Invocation.of("check", folder.resolve("absent")),
                Invocation.of("history", folder, "crash", "tigth"),
                Invocation.of("history", folder, "crash", "tight", "--repeat", 0),
                Invocation.of("report", folder.resolve("absent")),
                Invocation.of("report", folder, "--out", json),
                Invocation.of("compare", folder, "leaky", "absent"),
                Invocation.of("advise", folder, "--require", "lossless")))
        .allSatisfy(
            answer -> {
              assertThat(answer.exitCode()).isEqualTo(2);
              assertThat(answer.out()).isEmpty();
              assertThat(answer.err()).hasLineCount(1);
            });
  }
}
