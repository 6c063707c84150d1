package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

final class RunCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    --scenario basline            | Unknown scenario 'basline'. Did you mean 'baseline'?
    --profile stream              | Unknown profile 'stream'. Did you mean 'streams'?
    --set max-len=5               | Did you mean 'maxlen'?
    --set messages=-1             | Bad value for 'messages'
    --set messages                | --set takes KEY=VALUE
    --repeat 0                    | --repeat takes a number from 1
    --seed x                      | 'x' is not a long
    --suite all                   | Unknown suite 'all'
    --quik                        | Unknown option '--quik'. Did you mean '--quick'?
    --require no-los              | no-loss
    --redis-server /no/such       | /no/such
    --consumer-command true       | Add a profile
    missing.yaml                  | There is no suite file at missing.yaml
    a.yaml redis://me:hunter2@x:1 | redis://me:***@x:1
    """)
  void badInputGetsOneLineBeforeAnythingIsWritten(String arguments, String message) {
    Path out = folder.resolve("report");

    Invocation run =
        Invocation.of(
            Stream.concat(Stream.of("run", "--out", out), Stream.of(arguments.split(" ")))
                .toArray());

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(message).hasLineCount(1);
    assertThat(run.out()).isEmpty();
    assertThat(out).doesNotExist();
  }

  @Test
  void aFolderThatCannotBeWrittenIsRefused() throws IOException {
    Path out = Files.createFile(folder.resolve("file")).resolve("report");

    Invocation run = Invocation.of("run", "--out", out);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(out.toString()).hasLineCount(1);
  }

  @Test
  void everyCellsHistoryGivesItsCountsAndOtherFilesAreKept() throws IOException {
    Path out = Files.createDirectories(folder.resolve("report"));
    Path notes = Files.writeString(out.resolve("notes.txt"), "mine");

    Invocation run =
        Invocation.of(
            "run",
            "--scenario",
            "crash-before-ack,maxlen-trim,reply-dropped",
            "--profile",
            "list-pop,streams",
            "--set",
            "maxlen=100",
            "--seed",
            7,
            "--out",
            out);

    assertThat(run.exitCode()).as(run.out()).isZero();
    assertThat(run.out()).contains("lost 900 of 1,000");
    assertThat(notes).hasContent("mine");
    JsonNode cells = JsonMapper.shared().readTree(out.resolve("report.json")).get("cells");
    assertThat(cells).hasSize(6);
    for (JsonNode cell : cells) {
      String history =
          Command.java(
                  Waybill.class,
                  "history",
                  out.toString(),
                  cell.get("scenario").asString(),
                  cell.get("profile").asString())
              .output(Duration.ofMinutes(1));
      Path file = Files.writeString(folder.resolve("history.jsonl"), history);
      JsonNode counts = JsonMapper.shared().readTree(Invocation.of("check", file, "--json").out());
      assertThat(counts.propertyNames())
          .hasSize(6)
          .allSatisfy(name -> assertThat(counts.get(name)).isEqualTo(cell.get(name)));
    }
    assertThat(cells.get(0).get("rerun").asString())
        .isEqualTo("waybill run --scenario crash-before-ack --profile list-pop --seed 7");
  }

  @Test
  void theExitCodeTellsARequirementFromAFaultThatDidNotFire() {
    List<Object> trim =
        List.of("run", "--scenario", "maxlen-trim", "--profile", "list", "--out", folder);
    BiFunction<String, String, Integer> with =
        (option, value) ->
            Invocation.of(Stream.concat(trim.stream(), Stream.of(option, value)).toArray())
                .exitCode();

    assertThat(with.apply("--repeat", "2")).isZero();
    assertThat(with.apply("--require", "no-loss")).isEqualTo(1);
    assertThat(with.apply("--set", "maxlen=5000")).isEqualTo(3);
  }

  @Test
  void listShowsScenariosProfilesSettingsAndSteps() {
    assertThat(Invocation.of("list").out())
        .contains(
            "subscriber-gone",
            "outage=30s",
            "streams-cursor",
            "kafka-latest",
            "batch",
            "redis-streams://");
    assertThat(Invocation.of("list", "--steps").out()).contains("kill-consumer", "kept-while-away");
    assertThat(Invocation.of("--version").out()).startsWith("waybill ");
  }
}
