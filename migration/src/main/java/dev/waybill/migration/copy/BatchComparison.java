package dev.waybill.migration.copy;

import dev.waybill.migration.copy.Copies.Stored;
import dev.waybill.migration.copy.Findings.Fault;
import dev.waybill.migration.mapping.BatchDigest;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Header;

/**
 * Checks the copies of a List or a channel against the digests that were made as they were read.
 */
public final class BatchComparison {
  private final Checkpoint checkpoint;
  private final Findings findings;
  private long batch;
  private long found;
  private long inBatch;
  private String expected = "";
  private BatchDigest digest = new BatchDigest();

  public BatchComparison(Checkpoint checkpoint, Findings findings) {
    this.checkpoint = checkpoint;
    this.findings = findings;
  }

  public void compare(Copies copies) {
    long last = checkpoint.lastId().millis();
    EntryId passed = EntryId.ZERO;
    try (copies) {
      for (Stored copy = copies.next(); copy != null; copy = copies.next()) {
        if (copy.id().millis() > last) {
          continue;
        }
        if (!passed.isBefore(copy.id())) {
          findings.add(Fault.DUPLICATED, copy.id() + " (or out of order)");
          continue;
        }
        passed = copy.id();
        moveTo(passed.millis());
        add(copy);
      }
    }
    moveTo(last + 1);
    long unexplained = checkpoint.copied() - found - findings.count(Fault.MISSING);
    if (unexplained > 0) {
      findings.add(
          Fault.MISSING, unexplained, unexplained + " in the batches that are missing whole");
    }
  }

  private void add(Stored copy) {
    if (inBatch++ == 0) {
      expected = copy.message().header(Origin.BATCH).map(Header::text).orElse("");
    }
    found++;
    digest.add(copy.message());
    if (copy.misplaced()) {
      findings.add(Fault.REORDERED, copy.id() + " (not in its key's partition)");
    }
  }

  private void moveTo(long next) {
    if (next == batch) {
      return;
    }
    if (inBatch > 0) {
      judge();
    }
    for (long absent = batch + 1; absent < next; absent++) {
      String prefix = absent + "-";
      if (checkpoint.skipped().stream().noneMatch(id -> id.startsWith(prefix))) {
        findings.add(Fault.MISSING, 0, "batch " + absent);
      }
    }
    batch = next;
    inBatch = 0;
    digest = new BatchDigest();
  }

  private void judge() {
    long owed =
        expected.matches("\\d{1,9}:.*")
            ? Long.parseLong(expected.substring(0, expected.indexOf(':')))
            : 0;
    if (digest.finish().equals(expected)) {
      findings.match(inBatch);
    } else if (inBatch < owed) {
      findings.add(
          Fault.MISSING,
          owed - inBatch,
          (owed - inBatch) + " of the " + owed + " in batch " + batch);
    } else {
      findings.add(Fault.DIFFERENT, "batch " + batch);
    }
  }
}
