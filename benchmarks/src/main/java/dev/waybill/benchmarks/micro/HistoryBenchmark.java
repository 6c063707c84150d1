package dev.waybill.benchmarks.micro;

import dev.waybill.brokers.process.Scratch;
import dev.waybill.ledger.check.Checker;
import dev.waybill.ledger.check.Findings;
import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.history.ProducerLog;
import dev.waybill.ledger.history.RecordedHistory;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Writing and checking the native history of a million messages under eight keys. */
public class HistoryBenchmark extends Defaults {
  private static final int MESSAGES = 1_000_000;
  private static final int EVENTS = 5 * MESSAGES;

  private final Scratch recorded = Scratch.create("history");

  @Setup
  public void recordOne() {
    record(recorded.path());
  }

  @TearDown
  public void removeIt() {
    recorded.close();
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public void write() {
    try (Scratch scratch = Scratch.create("history")) {
      record(scratch.path());
    }
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public Findings check() {
    return Checker.check(RecordedHistory.open(recorded.path()));
  }

  private static void record(Path folder) {
    try (HistoryWriter history = HistoryWriter.open(folder)) {
      ProducerLog producer = history.producer("producer");
      ConsumerLog consumer = history.consumer("billing", "consumer");
      for (int id = 0; id < MESSAGES; id++) {
        producer.send(id, id % 8, System.nanoTime());
        producer.confirmed(id);
        consumer.received(id, false);
        consumer.handled(id);
        consumer.acked(id);
      }
    }
  }
}
