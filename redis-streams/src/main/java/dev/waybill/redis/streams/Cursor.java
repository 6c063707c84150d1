package dev.waybill.redis.streams;

import dev.waybill.redis.common.adapter.Inbox;
import dev.waybill.redis.common.connection.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Where an XREAD stands in a stream. It also counts the entries up to there, which is the only way
 * to tell how many were trimmed ahead of it.
 */
final class Cursor {
  static final long UNCOUNTED = -1;

  /** An entry that was read from a cursor. */
  static final class Read extends StreamDelivery {
    /** The entries ever added up to this one, or {@link #UNCOUNTED}. */
    final long ordinal;

    boolean acknowledged;
    volatile boolean repeated;

    private Read(Partition partition, StreamEntry entry, long ordinal) {
      super(partition, entry);
      this.ordinal = ordinal;
    }

    @Override
    public boolean redelivered() {
      return repeated;
    }
  }

  private final Partition partition;
  private EntryId after;
  private long passed;

  Cursor(Partition partition, EntryId after, long passed) {
    this.partition = partition;
    this.after = after;
    this.passed = passed;
  }

  /** The words that read on from here. */
  List<Object> xread(int count, Duration block) {
    return List.of(
        "XREAD", "COUNT", count, "BLOCK", block.toMillis(), "STREAMS", partition.stream(), after);
  }

  /**
   * Compares with the stream as it was just before a read, and reports what was missed. Returns
   * false if that moved the cursor, so that the read is of no use.
   */
  boolean check(StreamExtent extent, Inbox<Read> inbox) {
    if (extent.last().isBefore(after)) {
      // The next entries may have lower ids than the cursor, and XREAD would never return those.
      inbox.report(Gaps.vanished(partition));
      after = extent.last();
      passed = extent.added();
      return false;
    }
    if (extent.added() < passed) {
      inbox.report(Gaps.vanished(partition));
      passed = UNCOUNTED;
    }
    if (after.equals(extent.last())) {
      passed = extent.added();
    } else if (after.isBefore(extent.first().orElse(extent.last())) && passed < extent.removed()) {
      if (extent.removed() > 0) {
        long missed = passed == UNCOUNTED ? -1 : extent.removed() - passed;
        inbox.report(Gaps.trimmedUnread(partition, missed));
      }
      passed = extent.removed();
    }
    return true;
  }

  /** Moves past the entries in a reply to {@link #xread}. */
  List<Read> advance(Reply reply) {
    List<StreamEntry> entries = StreamEntry.ofRead(reply);
    List<Read> reads = new ArrayList<>(entries.size());
    for (StreamEntry entry : entries) {
      reads.add(new Read(partition, entry, passed == UNCOUNTED ? UNCOUNTED : ++passed));
    }
    if (!entries.isEmpty()) {
      after = entries.get(entries.size() - 1).id();
    }
    return reads;
  }

  /** Hands released entries out again from memory, since the cursor has moved on. */
  static void repeat(List<Read> released, Inbox<Read> inbox) {
    released.forEach(read -> read.repeated = true);
    inbox.offerAgain(released, Comparator.comparing(Read::id));
  }
}
