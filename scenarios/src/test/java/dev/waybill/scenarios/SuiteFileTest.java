package dev.waybill.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Subject;
import dev.waybill.scenarios.plan.Planner;
import dev.waybill.scenarios.plan.Request;
import dev.waybill.scenarios.plan.TemplateFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SuiteFileTest {
  private static final String SUITE =
      """
      format: 1
      profiles:
        mine: {based-on: streams, about: Größe, settings: {batch: 5}}
      scenarios:
        subscriber-gone:
          parameters: {outage: 5s}
      """;

  @TempDir Path folder;

  private static List<CellPlan> plan(Path file) {
    return Planner.plan(
        Catalogue.with(file),
        new Request(false, List.of(), List.of(), Map.of(), false, 1, Subject.NONE, Map.of()));
  }

  @Test
  void aSuiteRunsItsScenariosOnItsProfiles() {
    assertThat(plan(Runs.write(folder, SUITE)))
        .singleElement()
        .satisfies(
            plan -> {
              assertThat(plan.label()).isEqualTo("subscriber-gone on mine");
              assertThat(plan.settings()).isEqualTo(Map.of("batch", "5"));
              assertThat(plan.parameters().texts())
                  .containsEntry("outage", "5s")
                  .containsEntry("rate", "100");
            });
  }

  @Test
  void itReadsTheSameHoweverItWasSaved() throws IOException {
    List<CellPlan> clean = plan(Runs.write(folder, SUITE));

    for (byte[] saved :
        List.of(
            ("\uFEFF" + SUITE.replace("\n", "\r\n")).getBytes(UTF_8),
            ("\n\n" + SUITE.replace("\n", "  \n\n").strip()).getBytes(UTF_8),
            ("\uFEFF" + SUITE).getBytes(StandardCharsets.UTF_16LE))) {
      assertThat(plan(Files.write(folder.resolve("saved.yaml"), saved))).isEqualTo(clean);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders.yaml", "own-scenario.yaml"})
  void theExamplesAreValid(String name) {
    assertThat(plan(Path.of("../examples/suites", name)))
        .isNotEmpty()
        .allMatch(plan -> plan.inapplicable().isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    scenario:~  baseline:                                    | line 1, key scenario: Unknown key 'scenario'. Did you mean 'scenarios'?
    scenarios:~  baselin:                                    | line 2, key scenarios.baselin: Unknown scenario 'baselin'. Did you mean 'baseline'?
    scenarios:~  baseline:~    parameters:~      messages: x | line 4, key scenarios.baseline.parameters.messages: Bad value
    scenarios:~  baseline:~  baseline:                       | line 3, key scenarios.baseline: This key is given twice
    scenarios:~  mine:~    steps:~    - publish~    - publsh | line 5, key scenarios.mine.steps: Unknown step 'publsh'. Did you mean 'publish'?
    scenarios:~  mine:~    steps:~    - kill-consumer        | line 4, key scenarios.mine.steps: No earlier step starts the consumer
    scenarios:~  mine:~    steps:~    - wait: {for: $outage} | line 4, key scenarios.mine.steps.wait.for: The scenario has no parameter 'outage'
    scenarios:~  ../x: {based-on: baseline}                  | line 2, key scenarios.../x: A name has up to 64
    profiles:~  list:~    settings: {max-len: 5}             | line 3, key profiles.list.settings.max-len: Unknown setting 'max-len'. Did you mean 'maxlen'?
    profiles:~  list:~    broker: {bind: 0.0.0.0}            | line 3, key profiles.list.broker.bind: The harness sets 'bind' itself
    profiles:~  list:~    handler: no.Such                   | line 3, key profiles.list.handler: The class no.Such is not on the class path
    profiles:~  list: [a~scenarios: b                        | line 3: This is not valid YAML
    format: 2                                                | line 1, key format: This Waybill reads suites of format 1
    "# nothing"                                              | line 1: This suite names nothing
    """)
  void anErrorNamesFileLineAndKey(String yaml, String message) {
    Path file = Runs.write(folder, yaml.replace('~', '\n'));

    assertThatThrownBy(() -> plan(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(file + ", " + message);
  }

  @Test
  void inputPastALimitIsRefused() {
    assertThatThrownBy(() -> plan(Runs.write(folder, "#".repeat(2 << 20))))
        .hasMessageContaining("1MiB at most");
    assertThatThrownBy(() -> plan(Runs.write(folder, "[".repeat(900) + "]".repeat(900))))
        .hasMessageContaining("20 deep at most");
    String many =
        IntStream.range(0, 400)
            .mapToObj(
                n ->
                    "  s"
                        + n
                        + ": {based-on: baseline, profiles: [pubsub, list, list-pop, streams, streams-cursor, flawed]}\n")
            .collect(Collectors.joining());
    assertThatThrownBy(() -> plan(Runs.write(folder, "scenarios:\n" + many)))
        .hasMessageContaining("2000 cells at most");
  }

  @Test
  void aTemplateGivesFieldsOnAStreamAndOneValueElsewhere() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("t.json"),
            "\uFEFF{\"type\": \"a\",\r\n \"payload\": {\"n\": {{id}}}}\r\n");

    assertThat(TemplateFile.read(file, true))
        .isEqualTo(Map.of("type", "a", "payload", "{\"n\":{{id}}}"));
    assertThat(TemplateFile.read(file, false))
        .isEqualTo(Map.of("value", "{\"type\": \"a\",\n \"payload\": {\"n\": {{id}}}}"));
    assertThatThrownBy(() -> TemplateFile.parse("It", "{\"a\": 1}", true))
        .hasMessageContaining("has no {{id}}");
    assertThatThrownBy(() -> TemplateFile.parse("It", "// exported\n{\"a\": {{id}}}", true))
        .hasMessageContaining("has a comment");
  }
}
