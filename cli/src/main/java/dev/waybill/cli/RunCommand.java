package dev.waybill.cli;

import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.Reports;
import dev.waybill.reports.Terminal;
import dev.waybill.reports.TerminalReport;
import dev.waybill.reports.gate.Gate;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.plan.Planner;
import dev.waybill.scenarios.plan.Request;
import dev.waybill.scenarios.run.Runner;
import dev.waybill.scenarios.venue.Sources;
import dev.waybill.transport.spi.TransportProvider;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Inject faults into real brokers and consumers, and count what is lost, duplicated and reordered.")
final class RunCommand implements Callable<Integer> {
  private static final int MOST_REPEATS = 1000;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE.yaml",
      description = "Your own scenarios and profiles.")
  private @Nullable Path suiteFile;

  @Option(
      names = "--suite",
      paramLabel = "core|full",
      description = "The built-in suite. Default: core.")
  private String suite = "core";

  @Option(
      names = "--scenario",
      split = ",",
      paramLabel = "NAME",
      description = "Run only these. See 'waybill list'.")
  private List<String> scenarios = new ArrayList<>();

  @Option(names = "--profile", split = ",", paramLabel = "NAME", description = "Run on only these.")
  private List<String> profiles = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "A scenario parameter or a transport setting, wherever that name exists.")
  private List<String> assignments = new ArrayList<>();

  @Option(names = "--quick", description = "Shorten the outage to 3 s.")
  private boolean quick;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes the workload and the fault plan. Default: a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1, 1_000_000);

  @Option(names = "--repeat", paramLabel = "N", description = "Run each cell this many times.")
  private int repeats = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The report's folder. Default: waybill-report.")
  private Path out = Path.of("waybill-report");

  @Mixin private GateOptions gateOptions;
  @Mixin private BrokerOptions brokers;
  @Mixin private SubjectOptions subject;

  @Override
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  public Integer call() throws IOException {
    long start = System.nanoTime();
    if (repeats < 1 || repeats > MOST_REPEATS) {
      throw new IllegalArgumentException(
          "--repeat takes a number from 1 to " + MOST_REPEATS + ", not " + repeats + ".");
    }
    Catalogue catalogue = suiteFile == null ? Catalogue.builtIn() : Catalogue.with(suiteFile);
    List<CellPlan> plans = Planner.plan(catalogue, request(catalogue));
    Gate gate = gateOptions.gate(scenarios.isEmpty() ? catalogue.suite().scenarios() : scenarios);
    // Refuses bad broker options while there is still no folder.
    brokers.source(out);
    PrintWriter stdout = spec.commandLine().getOut();
    try (OnInterrupt interrupt = OnInterrupt.finishFirst();
        ReportFolder folder = ReportFolder.open(out)) {
      Results results = run(plans, folder, start);
      stdout.print(TerminalReport.render(results, Terminal.detect()));
      stdout.flush();
      Judgement judgement = Reports.publish(results, gate, folder).judgement();
      stdout.println(judgement.text() + "Report: " + out.resolve("index.html"));
      return ExitCode.of(judgement);
    } catch (CancellationException e) {
      spec.commandLine()
          .getErr()
          .println(
              "Interrupted. No report was written, and an earlier one in %s is unchanged. %s"
                  .formatted(out, e.getMessage())
                  .strip());
      return ExitCode.INCONCLUSIVE;
    }
  }

  private Request request(Catalogue catalogue) {
    if (!List.of("core", "full").contains(suite)) {
      throw new IllegalArgumentException(
          "Unknown suite '"
              + suite
              + "'. Write core or full, or give a YAML file with no --suite.");
    }
    Map<String, String> values = new LinkedHashMap<>(subject.parameters());
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw new IllegalArgumentException(
            "--set takes KEY=VALUE, as in --set messages=1000, not '" + assignment + "'.");
      }
      values.put(parts[0].strip(), parts[1].strip());
    }
    List<String> chosen = profiles.isEmpty() ? catalogue.suite().profiles() : profiles;
    return new Request(
        suite.equals("full"),
        scenarios,
        profiles,
        values,
        quick,
        seed,
        subject.subject(chosen.stream().map(catalogue::profile).toList()),
        brokers.like());
  }

  /** Throws {@link CancellationException} on Ctrl-C. */
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  private Results run(List<CellPlan> plans, ReportFolder folder, long start) {
    Set<TransportProvider.Server> external = EnumSet.allOf(TransportProvider.Server.class);
    external.removeIf(server -> brokers.url(server).isEmpty());
    PrintWriter err = spec.commandLine().getErr();
    Rerun rerun = new Rerun(spec.commandLine().getParseResult(), seed);
    try (RunProgress progress = new RunProgress(err, plans.size() * repeats);
        Runner runner =
            new Runner(
                new Sources(brokers.source(folder.logs()), external), folder, progress, rerun::of);
        OnInterrupt interrupt = new OnInterrupt(runner::cancel)) {
      List<Cell> cells = runner.run(plans, repeats);
      boolean shortened =
          quick && assignments.stream().noneMatch(each -> each.startsWith("outage="));
      Duration took = Duration.ofNanos(System.nanoTime() - start);
      return Results.of(suiteName(), seed, shortened, took, runner.environment(), cells);
    }
  }

  private String suiteName() {
    if (suiteFile != null) {
      return String.valueOf(suiteFile.getFileName());
    }
    return scenarios.isEmpty() ? suite : "selected";
  }
}
