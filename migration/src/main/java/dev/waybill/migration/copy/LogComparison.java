package dev.waybill.migration.copy;

import dev.waybill.migration.copy.Copies.Stored;
import dev.waybill.migration.copy.Findings.Fault;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Message;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks a log and its copies side by side, in order of id, holding a page of each. */
public final class LogComparison {
  /** Beyond this many missing ids, one that turns up late counts as missing and duplicated. */
  private static final int MOST_REMEMBERED = 100_000;

  private final Log log;
  private final Copies copies;
  private final Conversion conversion;
  private final Findings findings;
  private final String label;
  private final Set<EntryId> missing = new HashSet<>();
  private @Nullable EntryId passed;
  private @Nullable Stored copy;

  /** {@code named} puts the log's name before each id, for a source that has several. */
  public LogComparison(
      Log log, Copies copies, Conversion conversion, Findings findings, boolean named) {
    this.log = log;
    this.copies = copies;
    this.conversion = conversion;
    this.findings = findings;
    label = named ? log.name() + " " : "";
  }

  /** {@code excused} are the entries that need no copy. */
  public void compare(Predicate<EntryId> excused) {
    try (copies;
        Source source = log.reread()) {
      copy = copies.next();
      boolean more = true;
      while (more) {
        Batch batch = source.read();
        more = batch.remaining() > 0;
        for (Entry entry : batch.entries()) {
          if (log.end().isBefore(entry.id())) {
            more = false;
          } else if (!entry.passedOver()) {
            compare(entry, excused);
          }
        }
      }
      for (; copy != null; copy = copies.next()) {
        if (!log.end().isBefore(copy.id())) {
          withoutEntry(copy.id());
        }
      }
    }
  }

  private void compare(Entry entry, Predicate<EntryId> excused) {
    for (; copy != null && copy.id().isBefore(entry.id()); copy = copies.next()) {
      withoutEntry(copy.id());
    }
    passed = entry.id();
    if (copy != null && copy.id().equals(entry.id())) {
      judge(entry, copy);
      copy = copies.next();
    } else if (!excused.test(entry.id())) {
      findings.add(Fault.MISSING, label + entry.id());
      if (missing.size() < MOST_REMEMBERED) {
        missing.add(entry.id());
      }
    }
  }

  private void judge(Entry entry, Stored stored) {
    String difference = difference(entry, stored.message());
    if (difference != null) {
      findings.add(Fault.DIFFERENT, label + entry.id() + " (" + difference + ")");
    } else if (stored.misplaced()) {
      findings.add(Fault.REORDERED, label + entry.id() + " (not in its key's partition)");
    } else {
      findings.match(1);
    }
  }

  private @Nullable String difference(Entry entry, Message actual) {
    try {
      Message expected = conversion.apply(entry, true);
      if (expected.equals(actual)) {
        return null;
      } else if (!Arrays.equals(expected.key(), actual.key())) {
        return "key";
      }
      return Arrays.equals(expected.value(), actual.value()) ? "headers or fields" : "value";
    } catch (UnfitEntryException e) {
      return "the entry " + e.getMessage();
    }
  }

  private void withoutEntry(EntryId id) {
    if (missing.remove(id)) {
      findings.foundLate(label + id);
    } else if (passed != null && !passed.isBefore(id)) {
      findings.add(Fault.DUPLICATED, label + id);
    } else {
      passed = id;
      if (log.mayHaveDropped(id)) {
        findings.dropped();
      } else {
        findings.add(Fault.UNEXPECTED, label + id);
      }
    }
  }
}
