package dev.waybill.cli;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.Terminal;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.run.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Shows a run's progress: one live line on a terminal, and elsewhere a plain line for each cell.
 */
final class RunProgress implements Progress, AutoCloseable {
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final PrintWriter err;
  private final int total;
  private final int width = Terminal.detect().width();
  private final boolean live =
      Boolean.getBoolean("waybill.stderr.terminal") && !"dumb".equals(System.getenv("TERM"));
  private final long startNanos = System.nanoTime();
  private final List<String> running = new ArrayList<>();
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private int finished;
  private boolean closed;

  RunProgress(PrintWriter err, int total) {
    this.err = err;
    this.total = total;
    if (live) {
      var unused = clock.scheduleAtFixedRate(this::redraw, 0, 250, TimeUnit.MILLISECONDS);
    } else {
      write("Running " + Words.count(total, "cell") + "." + System.lineSeparator());
    }
  }

  @Override
  public synchronized void started(CellPlan plan) {
    running.add(plan.label());
  }

  @Override
  public synchronized void finished(CellPlan plan, Cell cell, Duration took) {
    running.remove(plan.label());
    finished++;
    if (!live) {
      String verdict = cell.verdict() == Verdict.VIOLATED ? ", violated" : "";
      write(
          "[%s/%s] %s: %s%s (%s)%n"
              .formatted(
                  finished,
                  total,
                  Words.cell(cell),
                  String.join(", ", Observation.phrases(cell)),
                  verdict,
                  Words.seconds(took.toMillis() / 1e3)));
    }
  }

  private synchronized void redraw() {
    String now =
        running.isEmpty()
            ? "starting brokers"
            : running.get(0) + (running.size() > 1 ? " and " + (running.size() - 1) + " more" : "");
    String line =
        finished
            + "/"
            + total
            + " cells, "
            + Duration.ofNanos(System.nanoTime() - startNanos).toSeconds()
            + " s: "
            + now;
    write(CLEAR_LINE + line.substring(0, Math.min(line.length(), width - 1)));
  }

  private synchronized void write(String text) {
    if (!closed) {
      err.print(text);
      err.flush();
    }
  }

  @Override
  public synchronized void close() {
    write(live ? CLEAR_LINE : "");
    closed = true;
    clock.shutdownNow();
  }
}
