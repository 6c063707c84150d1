package dev.waybill.ledger.history;

import java.io.UncheckedIOException;
import java.nio.file.Path;

/**
 * A process that records handlings until it is killed or the disk is full, saying how far it is.
 */
final class EndlessWriter {
  private EndlessWriter() {}

  public static void main(String[] args) {
    ConsumerLog log = HistoryWriter.open(Path.of(args[0])).consumer("g", "c");
    long id = 0;
    try {
      while (true) {
        log.handled(id++);
        if (id % 50_000 == 0) {
          System.out.println(id);
        }
      }
    } catch (UncheckedIOException e) {
      System.out.println(id - 1 + " " + e.getMessage());
    }
  }
}
