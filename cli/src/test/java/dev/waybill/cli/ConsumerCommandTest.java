package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.brokers.process.Command;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.ResultsFile;
import dev.waybill.ledger.results.Sent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Python examples, tested as a user would test a consumer of their own. */
final class ConsumerCommandTest {
  private static final Path EXAMPLES = Path.of("../examples/python");

  @TempDir Path folder;

  @BeforeAll
  static void needsPython() throws IOException {
    try {
      Command.shell("python3 -c 'import redis'").output(Duration.ofMinutes(1));
    } catch (IOException e) {
      assumeTrue(
          "true".equals(System.getenv("CI")), "python3 with its redis package is not installed");
      throw e;
    }
  }

  private Invocation run(String command, Path template, Object... more) {
    return Invocation.of(
        Stream.concat(
                Stream.of(
                    "run",
                    "--profile",
                    "streams",
                    "--consumer-command",
                    command,
                    "--message-template",
                    template,
                    "--out",
                    folder.resolve("report")),
                Stream.of(more))
            .toArray());
  }

  private List<Cell> cells() throws IOException {
    return ResultsFile.read(folder.resolve("report")).cells();
  }

  private static String python(String file) {
    return "python3 " + EXAMPLES.resolve(file);
  }

  @Test
  void theWorkerThatAcknowledgesLastLosesNothing() throws IOException {
    Invocation run =
        run(
            python("worker.py"),
            EXAMPLES.resolve("order.json"),
            "--scenario",
            "baseline,crash-before-ack,crash-before-handle",
            "--topic",
            "orders",
            "--group",
            "billing",
            "--require",
            "no-loss");

    assertThat(run.exitCode()).as(run.out()).isZero();
    assertThat(cells()).extracting(Cell::duplicates).containsExactly(0L, 1L, 0L);
  }

  @Test
  void theWorkerThatAcknowledgesFirstIsConvicted() throws IOException {
    Invocation run =
        run(
            python("ack_first.py"),
            EXAMPLES.resolve("order.json"),
            "--scenario",
            "crash-before-handle",
            "--drain-timeout",
            "3s");
    Cell cell = cells().get(0);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(cell.examples().get(Anomaly.LOST)).first().isEqualTo("500");
    assertThat(cell.lostAs().skipped()).isEqualTo(cell.lost());
  }

  @Test
  void whatTheWorkerGivesUpOnIsDeadLetteredAndNotLost() throws IOException {
    Path template =
        Files.writeString(
            folder.resolve("odd.json"),
            Files.readString(EXAMPLES.resolve("order.json")).replace("order-placed", "odd"));

    run(
        python("worker.py"),
        template,
        "--scenario",
        "baseline",
        "--set",
        "messages=3",
        "--dead-letter-topic",
        "orders-dead");

    assertThat(cells().get(0).counts()).isEqualTo(new Counts(new Sent(3, 0, 0), 0, 0, 0, 0, 3));
  }

  @Test
  void aProgramGetsTimeToStopCleanly() {
    Path note = folder.resolve("stopped");
    String program =
        "python3 -c 'import atexit, runpy, signal, sys; signal.signal(signal.SIGTERM, lambda *_: sys.exit()); "
            + "atexit.register(lambda: open(sys.argv[1], \"w\").close()); runpy.run_path(\"../examples/python/worker.py\")' "
            + note;

    run(program, EXAMPLES.resolve("order.json"), "--scenario", "baseline", "--set", "messages=3");

    assertThat(note).exists();
  }

  @Test
  void aProgramThatEndsIsInconclusiveWithItsOutputKept() throws IOException {
    Invocation run =
        run("echo '<b>oops</b>'; exit 7", EXAMPLES.resolve("order.json"), "--scenario", "baseline");

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(cells().get(0).reason()).contains("exit status 7");
    assertThat(folder.resolve("report/logs/baseline/streams/clients.log"))
        .content()
        .contains("<b>oops</b>");
    assertThat(folder.resolve("report/index.html")).content().doesNotContain("<b>oops</b>");
  }
}
