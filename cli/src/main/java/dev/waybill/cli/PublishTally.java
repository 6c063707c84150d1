package dev.waybill.cli;

import dev.waybill.reports.summary.Words;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/** Publishes until something fails, and then tells the user exactly how far it got. */
final class PublishTally implements AutoCloseable {
  private record InFlight(CompletableFuture<Receipt> outcome, long line) {}

  private final Publisher publisher;
  private final String topic;
  private final PrintWriter err;
  private final Deque<InFlight> inFlight = new ArrayDeque<>();
  private long confirmed;
  private long unheard;
  private long firstFailedLine;
  private long lastLine;
  private boolean finished;

  PublishTally(Publisher publisher, String topic, PrintWriter err) {
    this.publisher = publisher;
    this.topic = topic;
    this.err = err;
  }

  /** Returns whether to go on. */
  synchronized boolean publish(Message message, long line) {
    countOutcomes();
    if (finished || firstFailedLine > 0) {
      return false;
    }
    inFlight.add(new InFlight(publisher.publish(message), line));
    lastLine = line;
    return true;
  }

  /** As {@link #close}, for Ctrl-C, which has nobody to throw to. */
  void finishQuietly() {
    try {
      close();
    } catch (PublishException e) {
      err.println(e.getMessage());
    }
  }

  /** Awaits every outcome and prints the summary, once. */
  @Override
  public synchronized void close() {
    if (!finished) {
      finished = true;
      try {
        publisher.flush();
      } finally {
        countOutcomes();
        err.println(summary());
      }
    }
  }

  private void countOutcomes() {
    while (!inFlight.isEmpty() && inFlight.getFirst().outcome().isDone()) {
      InFlight done = inFlight.removeFirst();
      if (!done.outcome().isCompletedExceptionally()) {
        confirmed++;
        unheard += done.outcome().join().receivers().orElse(1) == 0 ? 1 : 0;
      } else if (firstFailedLine == 0) {
        firstFailedLine = done.line();
      }
    }
  }

  private String summary() {
    String summary = "Published " + Words.count(confirmed, "message") + " to '" + topic + "'.";
    if (unheard > 0) {
      summary += " Nobody was subscribed for " + unheard + ", and this transport stores nothing.";
    }
    if (firstFailedLine > 0) {
      summary +=
          " The first failure was on line "
              + firstFailedLine
              + ", and nothing after line "
              + lastLine
              + " was sent.";
    }
    return summary;
  }
}
