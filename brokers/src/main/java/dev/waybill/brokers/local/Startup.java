package dev.waybill.brokers.local;

import dev.waybill.brokers.LogFolder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** Closes what a start has made so far, if a later step of it fails. */
final class Startup {
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final LogFolder logs;
  private final boolean ownDisks;

  Startup(LogFolder logs, boolean ownDisks) {
    this.logs = logs;
    this.ownDisks = ownDisks;
  }

  <T> T run(Function<Startup, T> steps) {
    try {
      return steps.apply(this);
    } catch (RuntimeException e) {
      undo.forEach(Runnable::run);
      throw e;
    }
  }

  ProcessServer newServer(String product) {
    ProcessServer server = new ProcessServer(product, logs, ownDisks);
    onFailure(server::close);
    return server;
  }

  void onFailure(Runnable close) {
    undo.push(close);
  }
}
