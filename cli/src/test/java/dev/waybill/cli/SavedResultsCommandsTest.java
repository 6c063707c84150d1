package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** check, history, report, compare and advise, which need no broker. */
final class SavedResultsCommandsTest {
  @TempDir Path folder;

  private record Answer(int exitCode, String out, String err) {}

  private static Answer waybill(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Waybill.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Answer(exitCode, out.toString(), err.toString());
  }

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
    assertThat(shell("waybill history \"$DIR\" crash leaky | waybill check - --json; echo $?"))
        .isEqualTo(
            """
            {"sent": {"confirmed": 20000, "rejected": 0, "unknown": 0}, "lost": 1, "duplicates": 0, "reordered": 0, "unexpected": 0, "deadLettered": 0}
            1
            """);
  }

  @Test
  void closedPipeEndsHistoryQuietly() throws Exception {
    assertThat(shell("waybill history \"$DIR\" crash leaky | head -n 1"))
        .isEqualTo("{\"t\":0,\"event\":\"confirmed\",\"id\":0,\"producer\":\"p\"}\n");
  }

  @Test
  void checkExitsByWhatTheHistoryShows() throws IOException {
    Path twice =
        Files.writeString(
            folder.resolve("twice"),
            "{\"event\":\"confirmed\",\"id\":1}\n"
                + "{\"event\":\"handled\",\"id\":1}\n".repeat(2));

    assertThat(waybill("check", twice).exitCode()).isZero();
    assertThat(waybill("check", twice).out()).contains("duplicates     1  such as 1");
    assertThat(waybill("check", twice, "--require", "no-loss,no-duplicates").exitCode())
        .isEqualTo(1);
    assertThat(waybill("check", Files.createFile(folder.resolve("empty"))).exitCode()).isEqualTo(3);
  }

  @Test
  void savedResultsCanBeGatedComparedAndAdvisedOn() {
    Path baseline = folder.resolve("baseline.json");

    assertThat(waybill("report", folder, "--baseline", baseline, "--update-baseline").exitCode())
        .isZero();
    assertThat(waybill("report", folder, "--baseline", baseline).out())
        .contains("unchanged in 2 cells");
    assertThat(waybill("report", folder, "--require", "no-loss").exitCode()).isEqualTo(1);
    assertThat(waybill("compare", folder, "leaky", "tight").out())
        .contains("Gains:\n  crash: lost 1 of 20,000 -> clean");
    assertThat(waybill("advise", folder, "--require", "no-loss").out()).contains("Met:\n  tight");
  }

  @Test
  void wrongInputIsOneLineAndExitTwo() {
    Path json = folder.resolve("report.json");

    assertThat(
            List.of(
                waybill("check", json),
                waybill("check", folder),
                waybill("check", json, json),
                waybill("check", folder.resolve("absent")),
                waybill("history", folder, "crash", "tigth"),
                waybill("history", folder, "crash", "tight", "--repeat", 0),
                waybill("report", folder.resolve("absent")),
                waybill("report", folder, "--out", json),
                waybill("compare", folder, "leaky", "absent"),
                waybill("advise", folder, "--require", "lossless")))
        .allSatisfy(
            answer -> {
              assertThat(answer.exitCode()).isEqualTo(2);
              assertThat(answer.out()).isEmpty();
              assertThat(answer.err()).hasLineCount(1);
            });
  }

  /** Real processes, since these commands use the real standard streams. */
  private String shell(String line) throws Exception {
    ProcessBuilder shell =
        new ProcessBuilder(
            "sh",
            "-c",
            "waybill() { \"$JAVA\" -XX:TieredStopAtLevel=1 "
                + Waybill.class.getName()
                + " \"$@\"; }; "
                + line);
    shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    shell.environment().put("DIR", folder.toString());
    shell.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return new String(
        shell.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
