package dev.waybill.cli;

import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.Progress;
import dev.waybill.reports.summary.Words;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/**
 * Writes a running copy's progress to standard error: each second while it moves, and else rarely.
 */
final class CopyProgress implements CopyListener {
  private static final long BUSY_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long IDLE_NANOS = Duration.ofMinutes(1).toNanos();

  private final PrintWriter err;
  private final String unreadLabel;
  private final long startNanos = System.nanoTime();
  private long shownNanos = startNanos;
  private long shownCopied = -1;

  /** {@code unreadLabel} names what the copy has yet to read. */
  CopyProgress(PrintWriter err, String unreadLabel) {
    this.err = err;
    this.unreadLabel = unreadLabel;
  }

  double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  @Override
  public void committed(Progress progress) {
    long now = System.nanoTime();
    if (shownCopied < 0
        || now - shownNanos >= (progress.copied() == shownCopied ? IDLE_NANOS : BUSY_NANOS)) {
      double rate =
          Math.max(0, progress.copied() - Math.max(0, shownCopied))
              * 1e9
              / (double) (now - shownNanos);
      warning(
          String.format(
              Locale.ROOT,
              "copied %,d  rate %,.0f/s  %s %,d",
              progress.copied(),
              rate,
              unreadLabel,
              progress.lag()));
      shownNanos = now;
      shownCopied = progress.copied();
    }
  }

  @Override
  public void warning(String sentence) {
    err.println(Words.printable(sentence));
    err.flush();
  }
}
