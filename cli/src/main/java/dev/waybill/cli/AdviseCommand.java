package dev.waybill.cli;

import dev.waybill.ledger.results.ResultsFile;
import dev.waybill.reports.gate.Advice;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.reports.gate.Requirement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "advise", description = "Show which profiles met your needs in saved results.")
final class AdviseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A folder that 'waybill run' wrote.")
  private Path folder;

  @Option(
      names = "--require",
      required = true,
      split = ",",
      paramLabel = "NEED",
      description = "Any of no-loss, no-duplicates and in-order.")
  private List<String> require;

  @Option(
      names = "--scenario",
      split = ",",
      paramLabel = "NAME",
      description = "Only these faults matter. Default: all that impose no cap.")
  private List<String> scenarios = new ArrayList<>();

  @Override
  public Integer call() {
    Set<Requirement> requirements = Requirement.parse(require);
    Judgement advice = Advice.of(ResultsFile.read(folder), requirements, scenarios);
    spec.commandLine().getOut().print(advice.text());
    return ExitCode.of(advice);
  }
}
