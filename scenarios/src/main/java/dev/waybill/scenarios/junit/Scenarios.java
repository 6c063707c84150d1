package dev.waybill.scenarios.junit;

import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.Reports;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.client.HandlerUnderTest;
import dev.waybill.scenarios.client.Instances;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Clients;
import dev.waybill.scenarios.model.Subject;
import dev.waybill.scenarios.plan.Planner;
import dev.waybill.scenarios.plan.Request;
import dev.waybill.scenarios.plan.TemplateFile;
import dev.waybill.scenarios.run.Progress;
import dev.waybill.scenarios.run.Runner;
import dev.waybill.scenarios.venue.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs scenarios as JUnit dynamic tests, one for each cell. With nothing chosen, that is the core
 * suite on the six profiles. The report is written to {@code target/waybill-report}.
 */
public final class Scenarios {
  private final Catalogue catalogue;
  private final List<String> scenarios = new ArrayList<>();
  private final List<String> profiles = new ArrayList<>();
  private final Map<String, String> values = new LinkedHashMap<>();
  private Clients clients = Clients.OURS;
  private Map<String, String> template = Map.of();
  private Function<Path, BrokerSource> brokers = LocalBrokers::loggingTo;
  private Path out = Path.of("target", "waybill-report");
  private long seed = 1;

  private Scenarios(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  /** These built-in scenarios, or with none the core suite. */
  public static Scenarios named(String... names) {
    Scenarios chosen = new Scenarios(Catalogue.builtIn());
    chosen.scenarios.addAll(List.of(names));
    return chosen;
  }

  /** The scenarios and profiles of a YAML suite. */
  public static Scenarios in(Path suite) {
    return new Scenarios(Catalogue.with(suite));
  }

  public Scenarios on(String... profileNames) {
    profiles.addAll(List.of(profileNames));
    return this;
  }

  /** Sets a scenario parameter or a transport setting, as {@code --set} does. */
  public Scenarios set(String name, Object value) {
    values.put(name, value.toString());
    return this;
  }

  public Scenarios seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Tests this handler in place of the harness's own. */
  public Scenarios handler(Class<? extends HandlerUnderTest> type) {
    Instances.of(HandlerUnderTest.class, type.getName());
    clients = new Clients(null, type.getName(), null).or(clients);
    return this;
  }

  /** Tests this way of publishing in place of the adapter's. */
  public Scenarios publisher(Class<? extends PublisherUnderTest> type) {
    Instances.of(PublisherUnderTest.class, type.getName());
    clients = new Clients(null, null, type.getName()).or(clients);
    return this;
  }

  /** Makes each value from this text, with the message's number for <code>{{id}}</code>. */
  public Scenarios messages(String valueTemplate) {
    template = TemplateFile.parse("The template", valueTemplate, false);
    return this;
  }

  /** Takes brokers from another source, which is given the folder for their logs. */
  public Scenarios brokers(Function<Path, BrokerSource> source) {
    brokers = source;
    return this;
  }

  public Scenarios reportTo(Path folder) {
    out = folder;
    return this;
  }

  /** Runs the cells side by side, writes the report and returns the results. */
  public Results run() {
    List<CellPlan> plans =
        Planner.plan(
            catalogue,
            new Request(
                false,
                scenarios,
                profiles,
                values,
                false,
                seed,
                Subject.of(clients, template),
                Map.of()));
    long start = System.nanoTime();
    try (ReportFolder folder = ReportFolder.open(out)) {
      Results results;
      Sources sources = new Sources(brokers.apply(folder.logs()), Set.of());
      try (Runner runner =
          new Runner(
              sources,
              folder,
              Progress.SILENT,
              plan -> "Run the JUnit test '" + plan.label() + "' again.")) {
        List<Cell> cells = runner.run(plans, 1);
        results =
            Results.of(
                "junit",
                seed,
                false,
                Duration.ofNanos(System.nanoTime() - start),
                runner.environment(),
                cells);
      }
      Reports.publish(results, folder);
      return results;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A test for each cell, which fails unless the cell is as expected. */
  public Stream<DynamicTest> tests() {
    return tests(cell -> {});
  }

  /**
   * The same, with more to demand of each cell. One that does not apply or was skipped is aborted.
   */
  public Stream<DynamicTest> tests(Consumer<CellAssert> demands) {
    return run().cells().stream()
        .map(
            cell ->
                DynamicTest.dynamicTest(
                    Words.cell(cell),
                    () -> {
                      if (cell.verdict() == Verdict.NOT_APPLICABLE
                          || cell.verdict() == Verdict.SKIPPED) {
                        Assumptions.abort(String.valueOf(cell.reason()));
                      }
                      demands.accept(CellAssert.assertThat(cell).isAsExpected());
                    }));
  }
}
