package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.ledger.results.ResultsFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ctrl-C, sent as SIGTERM: Java treats the two alike, and a background job ignores SIGINT. */
final class InterruptTest {
  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endWhatIsLeft() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void commandWithNothingToFinishSaysSoAndEnds() throws Exception {
    Process check = start("check -");
    // More than a pipe holds, so this returns only once the command is reading.
    check.getOutputStream().write("\n".repeat(1 << 20).getBytes(UTF_8));

    assertThat(interrupt(check)).isEqualTo("Interrupted.\n");
  }

  @Test
  void publishSaysHowFarItGot() throws Exception {
    Process publish = start("publish memory:// orders");
    publish.getOutputStream().write(("a\nb\n" + "c".repeat(1 << 20)).getBytes(UTF_8));

    assertThat(interrupt(publish)).isEqualTo("Published 2 messages to 'orders'.\nInterrupted.\n");
  }

  @Test
  void benchKeepsTheFiguresThatItHas() throws Exception {
    Process bench =
        start("bench memory:// kafka --warmup 0 --duration 200ms --rate 100 --out report");
    until(() -> output().contains("Measuring kafka"));

    assertThat(interrupt(bench))
        .contains("Interrupted after 1 of 2 targets.")
        .doesNotContain("Exception");
    assertThat(ResultsFile.read(folder.resolve("report")).benchmarks()).hasSize(1);
  }

  @Test
  void reportIsNotLeftHalfReplaced() throws Exception {
    Invocation.of(
        "bench",
        "memory://",
        "--warmup=0",
        "--duration=100ms",
        "--rate=100",
        "--out",
        folder.resolve("saved"));
    Files.delete(folder.resolve("saved/index.html"));
    Process report;
    // The folder's lock holds the command in the middle of its work.
    try (FileChannel manifest =
        FileChannel.open(folder.resolve("saved/waybill-files.txt"), StandardOpenOption.WRITE)) {
      manifest.lock();
      report = start("report saved");
      String waiting = "(?s).*-> POSIX +ADVISORY +WRITE +" + report.pid() + " .*";
      until(() -> Files.readString(Path.of("/proc/locks")).matches(waiting));
      report.toHandle().destroy();
    }
    report.waitFor();

    assertThat(output()).contains("Report: saved/index.html");
    assertThat(folder.resolve("saved/index.html")).isNotEmptyFile();
  }

  @Test
  void throwawayBrokersServeUntilThen() throws Exception {
    Process brokers = start("brokers");
    until(() -> output().contains("Paste"));
    List<ProcessHandle> children = brokers.descendants().toList();

    assertThat(output().lines().filter(line -> line.matches("(STREAMS|KAFKA)=.*")))
        .hasSize(2)
        .allSatisfy(
            line ->
                assertThat(Invocation.of("inspect", line.split("=", 2)[1], "orders").exitCode())
                    .isZero());
    assertThat(interrupt(brokers)).endsWith("their data.\nInterrupted.\n");
    LeftoversTest.awaitEnd(children);
  }

  private Process start(String arguments) throws IOException {
    Process process =
        Shell.of(folder, "exec $WAYBILL " + arguments)
            .redirectOutput(folder.resolve("output").toFile())
            .start();
    started.add(process);
    return process;
  }

  private String interrupt(Process process) throws Exception {
    // Process.destroy would also close its input.
    process.toHandle().destroy();
    process.waitFor();
    return output();
  }

  private String output() throws IOException {
    return Files.readString(folder.resolve("output"));
  }

  private static void until(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(2)).until(condition);
  }
}
