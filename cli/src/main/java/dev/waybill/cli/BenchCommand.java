package dev.waybill.cli;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.process.Scratch;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.reports.Reports;
import dev.waybill.scenarios.bench.Load;
import dev.waybill.scenarios.bench.Target;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.run.Runner;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Sizes;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/** {@code waybill bench}. */
@Command(
    name = "bench",
    description = "Measures end-to-end throughput and latency, and checks every message.")
final class BenchCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "URL|PROFILE",
      description =
          "A profile gets a broker of its own. A URL gets a new topic, which is removed afterwards. Default: the six core profiles.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "Bytes in each message, from 8 to 16MiB. Default: 100.")
  String size = "100";

  @Option(names = "--keys", paramLabel = "N", description = "Different keys. Default: none.")
  int keys;

  @Option(
      names = "--consumers",
      paramLabel = "N",
      description = "Members of the group. Default: 1.")
  int consumers = 1;

  @Option(names = "--warmup", paramLabel = "D", description = "Time before measuring. Default: 3s.")
  String warmup = "3s";

  @Option(
      names = "--duration",
      paramLabel = "D",
      description =
          "Time to measure for. On a transport that keeps everything, it ends at 1GiB. Default: 5s.")
  String duration = "5s";

  @Option(
      names = "--rate",
      paramLabel = "N",
      description =
          "Send this many a second, and time each from when it was due. Without it, latency is mostly time in the backlog.")
  @Nullable Integer rate;

  @Option(
      names = "--redis-server",
      paramLabel = "PATH",
      description = "The Redis or Valkey program to start. Default: the one on PATH.")
  @Nullable Path redisServer;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Add the results, with charts, to the report in this folder.")
  @Nullable Path out;

  @Option(names = "--json", description = "Print an array with one object for each target.")
  boolean json;

  private final Map<String, String> environment = new LinkedHashMap<>();

  @Override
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
    try (ReportFolder folder = out == null ? null : ReportFolder.open(out)) {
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

  @SuppressWarnings(
      "try") // The hook only has to stay open, so that Ctrl-C still removes the topic.
  private List<Benchmark> measureAll(List<Target> targets, Load load) throws IOException {
    List<Benchmark> results = new ArrayList<>();
    try (OnInterrupt interrupt = new OnInterrupt(Thread.currentThread()::interrupt)) {
      for (Target target : targets) {
        if (!Thread.currentThread().isInterrupted()) {
          measure(target, load).ifPresent(results::add);
        }
      }
    }
    return results;
  }

  private Optional<Benchmark> measure(Target target, Load load) throws IOException {
    try (Scratch scratch = Scratch.create("bench")) {
      Path logs = scratch.folder("logs");
      BrokerSource brokers = brokers(logs);
      progress("Measuring " + target.name() + ".");
      try {
        return Optional.of(target.measure(load, brokers, environment));
      } catch (TransportException | UnavailableException e) {
        progress(e.getMessage());
      } catch (BrokerException e) {
        // The message names a log, which must outlive the scratch folder.
        Path kept = Files.move(logs, Files.createTempDirectory("bench-logs-").resolve("logs"));
        progress(String.valueOf(e.getMessage()).replace(logs.toString(), kept.toString()));
      }
      return Optional.empty();
    }
  }

  private BrokerSource brokers(Path logs) {
    LocalBrokers local = LocalBrokers.loggingTo(logs).atFullSpeed();
    try {
      return redisServer == null ? local : local.withRedisServer(redisServer);
    } catch (BrokerException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private void print(List<Benchmark> results) {
    PrintWriter stdout = spec.commandLine().getOut();
    if (json) {
      stdout.println(
          JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(results));
    } else if (!results.isEmpty()) {
      BenchTable.lines(results).forEach(stdout::println);
    }
    stdout.flush();
  }

  private void progress(@Nullable String text) {
    spec.commandLine().getErr().println(text);
    spec.commandLine().getErr().flush();
  }
}
