package dev.waybill.cli;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that starts brokers as child processes. */
final class LocalBrokerOptions {
  @Option(
      names = "--redis-server",
      paramLabel = "PATH",
      description = "The Redis or Valkey program to start. Default: the one on PATH.")
  private @Nullable Path redisServer;

  boolean given() {
    return redisServer != null;
  }

  /** Starts nothing and writes nothing until a broker is asked for. */
  LocalBrokers loggingTo(Path logs) {
    LocalBrokers local = LocalBrokers.loggingTo(logs);
    try {
      return redisServer == null ? local : local.withRedisServer(redisServer);
    } catch (BrokerException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /**
   * For a command with no report to hold the logs. They are kept only if a failure names them.
   *
   * @throws CancellationException if Ctrl-C took the brokers and their folders from under the work
   */
  <T> T withScratchLogs(Function<LocalBrokers, T> work) throws IOException {
    try (Scratch scratch = Scratch.create("brokers")) {
      Path logs = scratch.folder("logs");
      try {
        return work.apply(loggingTo(logs));
      } catch (BrokerException e) {
        throw OnInterrupt.signalled() ? e : keeping(logs, e);
      }
    } catch (RuntimeException e) {
      throw OnInterrupt.signalled() ? new CancellationException() : e;
    }
  }

  private static BrokerException keeping(Path logs, BrokerException failure) throws IOException {
    String message = String.valueOf(failure.getMessage());
    if (!message.contains(logs.toString())) {
      return failure;
    }
    Path kept = Files.move(logs, Files.createTempDirectory("waybill-logs-").resolve("logs"));
    return new BrokerException(message.replace(logs.toString(), kept.toString()), failure);
  }
}
