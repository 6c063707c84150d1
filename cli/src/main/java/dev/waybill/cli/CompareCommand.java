package dev.waybill.cli;

import dev.waybill.ledger.results.ResultsFile;
import dev.waybill.reports.Comparison;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "compare", description = "Show what a swap of profiles gains and loses.")
final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "DIR", description = "A folder that 'waybill run' wrote.")
  private Path folder;

  @Parameters(index = "1", paramLabel = "FROM", description = "The profile that you have.")
  private String from;

  @Parameters(index = "2", paramLabel = "TO", description = "The profile that you consider.")
  private String to;

  @Override
  public Integer call() {
    spec.commandLine().getOut().print(Comparison.render(ResultsFile.read(folder), from, to));

    return ExitCode.AS_EXPECTED;
  }
}
