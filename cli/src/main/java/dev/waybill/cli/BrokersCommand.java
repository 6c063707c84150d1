package dev.waybill.cli;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.local.LocalBrokers;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "brokers",
    description = "Start a throwaway Redis and Kafka to try things on, until Ctrl-C.")
final class BrokersCommand implements Callable<Integer> {
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(200);

  @Spec private CommandSpec spec;
  @Mixin private LocalBrokerOptions local;

  @Override
  public Integer call() throws IOException {
    spec.commandLine().getErr().println("Starting Redis and Kafka.");
    return local.withScratchLogs(this::serve);
  }

  /** Never returns: Ctrl-C ends the process, and with it the brokers. */
  private int serve(LocalBrokers source) {
    try (Broker redis = source.redis();
        Broker kafka = source.kafka()) {
      PrintWriter out = spec.commandLine().getOut();
      out.println("STREAMS=redis-streams://" + redis.address());
      out.println("KAFKA=kafka://" + kafka.address());
      spec.commandLine()
          .getErr()
          .println(
              "Paste those lines into another shell. Ctrl-C stops both and removes their data.");
      while (redis.alive() && kafka.alive()) {
        LockSupport.parkNanos(CHECK_INTERVAL.toNanos());
      }
      throw new BrokerException(redis.diedByItself().or(kafka::diedByItself).orElseThrow());
    }
  }
}
