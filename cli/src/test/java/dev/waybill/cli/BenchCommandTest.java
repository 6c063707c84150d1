package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.ResultsFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

final class BenchCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void profileAndUrlAreMeasuredAndJoinTheReport(@TempDir Path folder) throws IOException {
    int exit =
        bench(
            "streams",
            "memory://:hunter2@bench?batch=7",
            "--rate=500",
            "--json",
            "--out=" + folder);

    JsonNode streams = JsonMapper.shared().readTree(out.toString()).get(0);
    assertThat(exit).isZero();
    assertThat(streams.get("rate").asDouble()).isPositive();
    assertThat(streams.get("lost").asLong()).isZero();
    assertThat(streams.get("duplicates").asLong()).isZero();
    assertThat(streams.at("/latency/p99Millis").asDouble()).isPositive();
    assertThat(ResultsFile.read(folder).benchmarks())
        .extracting(Benchmark::target)
        .containsExactly("streams", "memory://:***@bench?batch=7");
  }

  @Test
  void targetThatFailsDoesNotCostTheOthersTheirFigures() throws IOException {
    int exit = bench("memory://?max-message-size=1", "memory://", "--rate=500");

    assertThat(exit).isEqualTo(ExitCode.INCONCLUSIVE);
    assertThat(err.toString()).contains("larger than max-message-size=1");
    assertThat(out.toString().lines()).hasSize(2).last().asString().matches("memory:// .* 0 +0");
  }

  @Test
  void troubleOnThisMachineKeepsItsRemedy(@TempDir Path folder) throws IOException {
    assertThat(
            Shell.output(
                folder,
                "JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=absent $WAYBILL bench streams; echo $?"))
        .endsWith("Set java.io.tmpdir to a folder with room.\n3\n");
  }

  @ParameterizedTest
  @CsvSource({
    "stream, streams",
    "--size=7, from 8",
    "--rate=0, from 1",
    "--consumers=2, cannot share",
    "streams-wait, several servers"
  })
  void badInputIsRefusedBeforeAnythingStarts(String argument, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bench("pubsub", argument))
        .withMessageContaining(cause);
    assertThat(err.toString()).isEmpty();
  }

  private int bench(String... arguments) throws IOException {
    BenchCommand command = new BenchCommand();
    new CommandLine(command)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .parseArgs(
            Stream.concat(Stream.of("--warmup=0", "--duration=100ms"), Stream.of(arguments))
                .toArray(String[]::new));
    return command.call();
  }
}
