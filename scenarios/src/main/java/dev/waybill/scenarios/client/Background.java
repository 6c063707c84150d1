package dev.waybill.scenarios.client;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work on a thread of its own, which never keeps the process alive. */
public final class Background {
  private Background() {}

  public static CompletableFuture<Void> run(String name, Runnable work) {
    return CompletableFuture.runAsync(work, task -> start(name, task));
  }

  public static <T> CompletableFuture<T> supply(String name, Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> start(name, task));
  }

  /** Waits for the result, and throws what the work threw. */
  public static <T> T result(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static void start(String name, Runnable task) {
    Thread thread = new Thread(task, "waybill-" + name);
    thread.setDaemon(true);
    thread.start();
  }
}
