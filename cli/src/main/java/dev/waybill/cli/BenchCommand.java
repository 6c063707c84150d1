package dev.waybill.cli;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.reports.Reports;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.bench.Load;
import dev.waybill.scenarios.bench.Target;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.run.Runner;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Sizes;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

@Command(
    name = "bench",
    description = "Measure end-to-end throughput and latency, and check every message.")
final class BenchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "URL|PROFILE",
      description =
          "A profile gets a broker of its own. A URL gets a new topic, which is removed afterwards. Default: the six core profiles.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "Bytes in each message, from 8 to 16MiB. Default: 100.")
  private String size = "100";

  @Option(names = "--keys", paramLabel = "N", description = "Different keys. Default: none.")
  private int keys;

  @Option(
      names = "--consumers",
      paramLabel = "N",
      description = "Members of the group. Default: 1.")
  private int consumers = 1;

  @Option(names = "--warmup", paramLabel = "D", description = "Time before measuring. Default: 3s.")
  private String warmup = "3s";

  @Option(
      names = "--duration",
      paramLabel = "D",
      description =
          "Time to measure for. On a transport that keeps everything, it ends at 1GiB. Default: 5s.")
  private String duration = "5s";

  @Option(
      names = "--rate",
      paramLabel = "N",
      description =
          "Send this many a second, and time each from when it was due. Without it, latency is mostly time in the backlog.")
  private @Nullable Integer rate;

  @Mixin private LocalBrokerOptions local;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Add the results, with charts, to the report in this folder.")
  private @Nullable Path out;

  @Option(names = "--json", description = "Print an array with one object for each target.")
  private boolean json;

  private final Map<String, String> environment = new LinkedHashMap<>();

  @Override
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  public Integer call() throws IOException {
    Load load =
        new Load(
            Sizes.parse(size),
            keys,
            0,
            consumers,
            Optional.ofNullable(rate),
            Durations.parse(warmup),
            Durations.parse(duration));
    List<Target> targets =
        (names.isEmpty() ? Catalogue.CORE_PROFILES : names)
            .stream().map(name -> Target.of(name, load)).toList();
    environment.put("waybill", Runner.version());
    environment.put("java", Integer.toString(Runtime.version().feature()));
    List<Benchmark> results;
    try (OnInterrupt interrupt = OnInterrupt.finishFirst();
        ReportFolder folder = out == null ? null : ReportFolder.open(out)) {
      results = measureAll(targets, load);
      print(results);
      if (folder != null && !results.isEmpty()) {
        Reports.addBenchmarks(folder, results, environment);
      }
    }
    if (results.stream().anyMatch(result -> result.lost() + result.duplicates() > 0)) {
      return ExitCode.VIOLATED;
    }
    return results.size() < targets.size() ? ExitCode.INCONCLUSIVE : ExitCode.AS_EXPECTED;
  }

  /** Ctrl-C ends the measurement in progress, removes its topic, and keeps the finished ones. */
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  private List<Benchmark> measureAll(List<Target> targets, Load load) throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    List<Benchmark> results = new ArrayList<>();
    try (OnInterrupt interrupt = new OnInterrupt(Thread.currentThread()::interrupt)) {
      for (Target target : targets) {
        err.println("Measuring " + target.name() + ".");
        try {
          results.add(
              local.withScratchLogs(
                  brokers -> target.measure(load, brokers.atFullSpeed(), environment)));
        } catch (TransportException | UnavailableException | BrokerException e) {
          err.println(e.getMessage());
        }
      }
    } catch (CancellationException e) {
      err.println(
          "Interrupted after "
              + results.size()
              + " of "
              + Words.count(targets.size(), "target")
              + ".");
    }
    // An interrupted thread could not write the report's files.
    Thread.interrupted();
    return results;
  }

  private void print(List<Benchmark> results) {
    PrintWriter stdout = spec.commandLine().getOut();
    if (json) {
      stdout.println(
          JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(results));
    } else if (!results.isEmpty()) {
      BenchTable.lines(results).forEach(stdout::println);
    }
  }
}
