package dev.waybill.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.process.Scratch;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.scenarios.bench.Load;
import dev.waybill.scenarios.bench.LoadGenerator;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Sizes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the clients in turn, several times over, and prints medians and median ratios. */
@Command(
    name = "benchmarks/run peers",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Measures our adapters beside the raw clients and Spring, interleaved on one broker.")
public final class Peers implements Callable<Integer> {
  private static final String ROW = "%-8s %-8s %12s %8s %9s %8s %9s %6s %6s%n";

  @Spec CommandSpec spec;

  @Option(names = "--size", description = "Bytes in each value.")
  String size = "100";

  @Option(names = "--keys", description = "Different keys, or 0 for none.")
  int keys;

  @Option(names = "--headers", description = "Headers on each message.")
  int headers;

  @Option(names = "--consumers", description = "Members of the group; on Kafka, also partitions.")
  int consumers = 1;

  @Option(names = "--rate", description = "Messages a second, to measure latency.")
  @Nullable Integer rate;

  @Option(names = "--warmup", description = "Unmeasured time before a client's first run.")
  String warmup = "3s";

  @Option(names = "--duration", description = "Measured time in each run.")
  String duration = "2s";

  @Parameters(paramLabel = "TRANSPORT", description = "Any of pubsub, list, streams and kafka.")
  List<Kind> kinds = List.of(Kind.values());

  @Option(
      names = "--clients",
      split = ",",
      description = "Any of handler, fetch, raw and spring. Ratios are to raw.")
  List<Client> clients = List.of(Client.HANDLER, Client.RAW);

  @Option(names = "--runs", description = "Runs of each client.")
  int runs = 5;

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting for our adapter.")
  List<String> settings = new ArrayList<>();

  private Peers() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Peers()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() {
    Load load =
        new Load(
            Sizes.parse(size),
            keys,
            headers,
            consumers,
            Optional.ofNullable(rate),
            Durations.parse(warmup),
            Durations.parse(duration));
    boolean clean = true;
    print(ROW, "", "", "messages/s", "x raw", "p50 ms", "x raw", "p99 ms", "lost", "dups");
    try (Scratch logs = Scratch.create("peers")) {
      LocalBrokers brokers = LocalBrokers.loggingTo(logs.path()).atFullSpeed();
      for (Kind kind : kinds) {
        try (Broker broker = kind == Kind.KAFKA ? brokers.kafka() : brokers.redis()) {
          Map<Client, List<Benchmark>> results = interleave(kind, broker, load);
          results.forEach(
              (client, own) ->
                  printRow(kind, client, own, results.getOrDefault(Client.RAW, List.of())));
          clean &=
              results.values().stream()
                  .flatMap(List::stream)
                  .allMatch(run -> run.lost() + run.duplicates() == 0);
        }
      }
    }
    return clean ? 0 : 1;
  }

  private Map<Client, List<Benchmark>> interleave(Kind kind, Broker broker, Load first) {
    Load later =
        new Load(
            first.size(),
            first.keys(),
            first.headers(),
            first.consumers(),
            first.rate(),
            first.duration().dividedBy(4),
            first.duration());
    Map<Client, List<Benchmark>> results = new TreeMap<>();
    List<Client> order = new ArrayList<>(clients);
    for (int run = 0; run < runs; run++) {
      Load load = run == 0 ? first : later;
      for (Client client : order) {
        System.gc();
        results
            .computeIfAbsent(client, absent -> new ArrayList<>())
            .add(
                LoadGenerator.measure(
                    client.name(), load, sink -> client.open(kind, broker, load, settings, sink)));
      }
      // So that no client always follows the same one, or always has the warmer broker.
      Collections.reverse(order);
    }
    return results;
  }

  private void printRow(Kind kind, Client client, List<Benchmark> own, List<Benchmark> raw) {
    ToDoubleFunction<Benchmark> p50 = run -> requireNonNull(run.latency()).p50Millis();
    print(
        ROW,
        kind.name().toLowerCase(Locale.ROOT),
        client.name().toLowerCase(Locale.ROOT),
        median("%,.0f", own.stream().mapToDouble(Benchmark::rate)),
        median("%.2f", ratios(own, raw, Benchmark::rate)),
        median("%.3f", own.stream().mapToDouble(p50)),
        median("%.2f", ratios(own, raw, p50)),
        median("%.3f", own.stream().mapToDouble(run -> requireNonNull(run.latency()).p99Millis())),
        own.stream().mapToLong(Benchmark::lost).sum(),
        own.stream().mapToLong(Benchmark::duplicates).sum());
  }

  private static DoubleStream ratios(
      List<Benchmark> own, List<Benchmark> raw, ToDoubleFunction<Benchmark> figure) {
    return IntStream.range(0, raw.size())
        .mapToDouble(
            run -> figure.applyAsDouble(own.get(run)) / figure.applyAsDouble(raw.get(run)));
  }

  private static String median(String format, DoubleStream figures) {
    double[] sorted = figures.sorted().toArray();
    return sorted.length == 0
        ? ""
        : String.format(
            Locale.ROOT, format, (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2);
  }

  private void print(String format, Object... cells) {
    spec.commandLine().getOut().format(Locale.ROOT, format, cells).flush();
  }
}
