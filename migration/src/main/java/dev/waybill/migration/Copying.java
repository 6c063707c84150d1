package dev.waybill.migration;

import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.Copy;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.mapping.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs the copies of several routes side by side. When one fails, the others stop. */
final class Copying {
  private final CopyListener listener;
  private final Map<Route, Progress> latest = new HashMap<>();

  private Copying(CopyListener listener) {
    this.listener = listener;
  }

  /** Returns when all have caught up or, if they follow, once {@code stop} is counted down. */
  static Progress run(
      List<? extends Route> routes,
      CopyOptions options,
      CopyListener listener,
      CountDownLatch stop) {
    Copying copying = new Copying(listener);
    ExecutorService threads =
        Executors.newCachedThreadPool(task -> new Thread(task, "waybill-copy"));
    try {
      CompletableFuture.allOf(
              routes.stream()
                  .map(
                      route ->
                          CompletableFuture.runAsync(
                                  () -> copying.copy(route, options, stop), threads)
                              .whenComplete(
                                  (nothing, failure) -> {
                                    if (failure != null) {
                                      stop.countDown();
                                    }
                                  }))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
      return copying.sum();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdown();
    }
  }

  private void copy(Route route, CopyOptions options, CountDownLatch stop) {
    CopyListener forRoute =
        new CopyListener() {
          @Override
          public void committed(Progress progress) {
            report(route, progress);
          }

          @Override
          public void warning(String sentence) {
            warn(sentence);
          }
        };
    Mapping mapping = route.mapping();
    Conversion conversion = route.conversion(mapping);
    new Copy(route.source(options), route.target(), mapping, conversion, options, forRoute, stop)
        .run();
  }

  private synchronized void report(Route route, Progress progress) {
    latest.put(route, progress);
    listener.committed(sum());
  }

  private synchronized void warn(String sentence) {
    listener.warning(sentence);
  }

  private synchronized Progress sum() {
    return latest.values().stream().reduce(Progress.NONE, Progress::plus);
  }
}
