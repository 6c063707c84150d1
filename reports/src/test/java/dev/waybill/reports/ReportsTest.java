package dev.waybill.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.waybill.ledger.check.Checker;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.folder.SavedHistory;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.ResultsFile;
import dev.waybill.reports.gate.Gate;
import dev.waybill.reports.gate.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  @TempDir Path parent;

  private Path run(String name, String redis, long lost) throws IOException {
    Path folder = parent.resolve(name);
    try (ReportFolder out = ReportFolder.open(folder)) {
      Path history = out.history("s", "p", 1);
      try (HistoryWriter writer = HistoryWriter.open(history)) {
        LongStream.range(0, lost).forEach(writer.producer("p")::confirmed);
      }
      Path log = Files.writeString(out.logs().resolve("redis.log"), redis);
      Cell cell =
          Samples.cell("s", "p", lost, 0, 0)
              .history(out.relative(history))
              .logs(List.of(out.relative(log)))
              .build();
      Reports.publish(
          Results.of(
              "core", 7, false, Duration.ofSeconds(1), Map.of("redis", redis), List.of(cell)),
          out);
    }
    return folder;
  }

  private static Results remake(List<Path> folders, Path target) throws IOException {
    return Reports.remake(folders, target, Gate.of(List.of(), List.of(), null, false)).results();
  }

  @Test
  void failedGateShowsInTheReportsAndStillFailsAfterAMerge() throws IOException {
    Path capped = parent.resolve("capped");
    try (ReportFolder out = ReportFolder.open(capped)) {
      Reports.publish(
          Samples.results(Samples.cell("trim", "p", 900, 0, 0).imposesCap(true)),
          Gate.of(List.of("no-loss"), List.of("trim"), null, false),
          out);
    }

    assertThat(capped.resolve("report.md"))
        .content(UTF_8)
        .contains("gate FAILED", "  - trim on p breaks no-loss");
    assertThat(capped.resolve("junit.xml"))
        .content(UTF_8)
        .contains("tests=\"2\" failures=\"1\"", "<failure>Required no-loss: FAILED");
    Gate later = Gate.of(List.of("no-loss"), List.of(), null, false);
    assertThat(
            Reports.remake(List.of(capped, run("clean", "7.0", 0)), parent.resolve("merged"), later)
                .judgement()
                .outcome())
        .isEqualTo(Outcome.VIOLATED);
  }

  @Test
  void everyPartOfTheResultsIsSavedAndDescribedByTheSchema() throws IOException {
    Results results = Samples.allText(Samples.MARKUP);
    try (ReportFolder out = ReportFolder.open(parent)) {
      Reports.publish(results, out);
    }
    String json = Files.readString(parent.resolve("report.json"));
    // Made strict here, so that a field which the schema forgets fails the test.
    String strict =
        Files.readString(Path.of("../docs/report.schema.json"))
            .replaceAll("(\"required\": \\[[^]]*],)", "$1 \"additionalProperties\": false,");
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(strict);

    assertThat(ResultsFile.read(parent)).isEqualTo(results);
    assertThat(schema.validate(json, InputFormat.JSON)).isEmpty();
    assertThat(schema.validate(json.replace("\"peakBacklog\"", "\"peak\""), InputFormat.JSON))
        .isNotEmpty();
  }

  @Test
  void mergeKeepsEachJobsCellsHistoriesAndLogs() throws IOException {
    Path merged = parent.resolve("merged");

    Results results = remake(List.of(run("a", "7.0", 3), run("b", "8.8", 5)), merged);

    assertThat(ResultsFile.read(merged)).isEqualTo(results);
    assertThat(results.environment()).containsEntry("redis", "7.0 + 8.8");
    Cell second = results.cells().get(1);
    assertThat(second.origin()).contains("redis 8.8");
    assertThat(merged.resolve(second.logs().get(0))).hasContent("8.8");
    assertThat(Checker.check(SavedHistory.of(merged, "s", "p", 2).orElseThrow()).counts().lost())
        .isEqualTo(5);
    assertThatThrownBy(() -> SavedHistory.of(merged, "s", "p", 3))
        .hasMessageContaining("from 1 to 2");
  }

  @Test
  void mergeCanWriteOverOneOfItsParts() throws IOException {
    Path first = run("a", "7.0", 3);

    remake(List.of(first, run("b", "8.8", 5)), first);

    assertThat(Checker.check(SavedHistory.of(first, "s", "p", 1).orElseThrow()).counts().lost())
        .isEqualTo(3);
    assertThatThrownBy(() -> remake(List.of(first, first.resolve(".")), first))
        .hasMessageContaining("named twice");
  }

  @Test
  void reportJsonAloneGivesTheSameReportsAgain() throws IOException {
    Path whole = run("a", "7.0", 3);
    Path bare = Files.createDirectory(parent.resolve("bare"));
    Files.copy(whole.resolve("report.json"), bare.resolve("report.json"));

    remake(List.of(bare), bare);

    ReportFolder.REPORTS.forEach(
        name -> assertThat(bare.resolve(name)).hasSameBinaryContentAs(whole.resolve(name)));
    assertThatThrownBy(() -> SavedHistory.of(bare, "s", "p", 1))
        .hasMessageContaining("Copy the whole folder");
  }

  @Test
  void savedPathsCannotPullInFilesFromElsewhere() throws IOException {
    Path folder = run("a", "7.0", 3);
    Files.writeString(Files.createDirectory(parent.resolve("private")).resolve("key"), "secret");
    Path json = folder.resolve("report.json");
    Files.writeString(json, Files.readString(json).replace("histories/s/p", "../private"));

    remake(List.of(folder), parent.resolve("copy"));

    assertThat(parent.resolve("copy/histories")).doesNotExist();
  }

  @Test
  void benchmarksJoinAReportAndReplaceTheirEarlierSelves() throws IOException {
    Path folder = run("a", "7.0", 3);
    for (double rate : new double[] {1000, 2000}) {
      try (ReportFolder out = ReportFolder.open(folder)) {
        Reports.addBenchmarks(
            out, List.of(new Benchmark("streams", 100, rate, 0, 0, null)), Map.of());
      }
    }

    assertThat(ResultsFile.read(folder).benchmarks())
        .extracting(Benchmark::rate)
        .containsExactly(2000.0);
    assertThat(SavedHistory.of(folder, "s", "p", 1)).isPresent();
    assertThat(folder.resolve("index.html")).content(UTF_8).contains("Messages a second", "2,000");
  }
}
