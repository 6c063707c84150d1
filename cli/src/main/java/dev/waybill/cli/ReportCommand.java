package dev.waybill.cli;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.ledger.results.Results;
import dev.waybill.reports.Reports;
import dev.waybill.reports.Terminal;
import dev.waybill.reports.TerminalReport;
import dev.waybill.reports.gate.Gate;
import dev.waybill.reports.gate.Judgement;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Make the reports again from saved results; several folders are merged.")
final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "Folders that 'waybill run' wrote.")
  private List<Path> folders;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write. Default: the one folder, or waybill-report for several.")
  private @Nullable Path out;

  @Option(
      names = "--scenario",
      split = ",",
      paramLabel = "NAME",
      description = "Apply --require to this scenario even if it imposes a cap.")
  private List<String> scenarios = new ArrayList<>();

  @Mixin private GateOptions gateOptions;

  @Override
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  public Integer call() throws IOException {
    Gate gate = gateOptions.gate(scenarios);
    Path target =
        requireNonNullElse(out, folders.size() == 1 ? folders.get(0) : Path.of("waybill-report"));
    Reports.Judged judged;
    try (OnInterrupt interrupt = OnInterrupt.finishFirst()) {
      judged = Reports.remake(folders, target, gate);
    }
    Results results = judged.results();
    scenarios.forEach(results::requireScenario);
    Judgement judgement = judged.judgement();
    PrintWriter text = spec.commandLine().getOut();
    text.print(TerminalReport.render(results, Terminal.detect()) + judgement.text());
    text.println("Report: " + target.resolve("index.html"));

    return ExitCode.of(judgement);
  }
}
