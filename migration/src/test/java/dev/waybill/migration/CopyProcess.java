package dev.waybill.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.brokers.process.Command;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.redis.ListSource;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A copy in a process of its own, to be killed. Its arguments are the two URLs and the topic. */
final class CopyProcess {
  private CopyProcess() {}

  /** Starts a copy, and kills it as soon as it has committed and {@code then} holds. */
  static void killAfterCommit(String from, String to, String topic, Callable<Boolean> then) {
    CompletableFuture<Void> committed = new CompletableFuture<>();
    try (ChildProcess child =
        Command.java(CopyProcess.class, from, to, topic)
            .onLine(line -> committed.complete(null))
            .start()) {
      committed.orTimeout(Workload.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
      await().atMost(Workload.PATIENCE).pollInterval(Duration.ofMillis(2)).until(then);
      assertThat(child.kill()).isEqualTo(ChildProcess.KILLED);
    }
  }

  public static void main(String[] arguments) {
    CopyListener sayEachCommit =
        new CopyListener() {
          @Override
          public void committed(Progress progress) {
            System.out.println(progress);
          }
        };
    try (Migration migration =
        Migration.of(arguments[0], arguments[1], arguments[2])
            .partitions(3)
            .keyField("user")
            .valueField("n")
            .pushEnd(ListSource.End.RIGHT)
            .build()) {
      migration.run(CopyOptions.FOLLOW, sayEachCommit);
    }
  }
}
