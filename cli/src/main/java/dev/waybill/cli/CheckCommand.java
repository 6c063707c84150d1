package dev.waybill.cli;

import dev.waybill.ledger.check.Checker;
import dev.waybill.ledger.check.Findings;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.history.JsonLinesReader;
import dev.waybill.reports.gate.HistoryVerdict;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.reports.gate.Requirement;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = "Count loss, duplicates and reordering in a history written by any program.")
final class CheckCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "JSON Lines, plain or gzipped; - is standard input.")
  private List<String> files;

  @Option(names = "--json", description = "Print the counts as JSON.")
  private boolean json;

  @Option(
      names = "--require",
      split = ",",
      paramLabel = "NEED",
      description = "Fail on no-loss, no-duplicates or in-order, instead of on loss alone.")
  private List<String> require = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Set<Requirement> requirements = Requirement.parse(require);
    refuseBadFiles();
    JsonLinesReader reader = new JsonLinesReader();
    for (String file : files) {
      if (file.equals(STANDARD_INPUT)) {
        reader.read("standard input", System.in);
      } else {
        reader.read(file, new FileInputStream(file));
      }
    }
    History history = reader.history();
    Findings findings = Checker.check(history);
    Judgement judgement =
        HistoryVerdict.judge(findings.counts(), findings.examples(history), requirements);
    spec.commandLine()
        .getOut()
        .print(json ? HistoryVerdict.json(findings.counts()) : judgement.text());

    return ExitCode.of(judgement);
  }

  private void refuseBadFiles() throws IOException {
    Set<String> seen = new HashSet<>();
    for (String file : files) {
      Path path = Path.of(file);
      if (!file.equals(STANDARD_INPUT) && (!Files.isReadable(path) || Files.isDirectory(path))) {
        throw new IllegalArgumentException(
            "Cannot read "
                + file
                + ". Name a JSON Lines file, or - for standard input; 'waybill history' prints a cell's.");
      }
      // Read twice, a file would turn every handling into a duplicate.
      if (!seen.add(Files.isRegularFile(path) ? path.toRealPath().toString() : file)) {
        throw new IllegalArgumentException(file + " is named twice. Name each file once.");
      }
    }
  }
}
