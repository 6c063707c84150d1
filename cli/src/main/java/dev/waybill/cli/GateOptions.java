package dev.waybill.cli;

import dev.waybill.reports.gate.Gate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a run, or saved results, a gate in CI. */
final class GateOptions {
  @Option(
      names = "--require",
      split = ",",
      paramLabel = "NEED",
      description = "Fail if a cell breaks no-loss, no-duplicates or in-order, even as expected.")
  private List<String> require = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Fail if a guarantee differs from this file.")
  private @Nullable Path baseline;

  @Option(names = "--update-baseline", description = "Write the baseline instead of comparing.")
  private boolean updateBaseline;

  /** Checks the options, so call it before any work begins. */
  Gate gate(Collection<String> namedScenarios) {
    return Gate.of(require, namedScenarios, baseline, updateBaseline);
  }
}
