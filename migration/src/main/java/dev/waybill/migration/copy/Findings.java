package dev.waybill.migration.copy;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a comparison found. It counts every fault and keeps the first few of each kind. */
public final class Findings {
  private static final int EXAMPLES = 20;

  /** A way in which the target differs from the source. */
  public enum Fault {
    /** In the source and not in the target. */
    MISSING,
    /** In both, with another key, value or headers. */
    DIFFERENT,
    /** In the target more than once. */
    DUPLICATED,
    /** In the target after a later entry, or in another partition than its key's. */
    REORDERED,
    /** In the target as a copy of an entry that the source never had. */
    UNEXPECTED
  }

  private final Map<Fault, Long> counts = new EnumMap<>(Fault.class);
  private final Map<Fault, Set<String>> examples = new EnumMap<>(Fault.class);
  private long matched;
  private long droppedFromSource;

  public long count(Fault fault) {
    return counts.getOrDefault(fault, 0L);
  }

  public List<String> examples(Fault fault) {
    return List.copyOf(examples.getOrDefault(fault, Set.of()));
  }

  public long matched() {
    return matched;
  }

  public long droppedFromSource() {
    return droppedFromSource;
  }

  void match(long entries) {
    matched += entries;
  }

  void dropped() {
    droppedFromSource++;
  }

  void add(Fault fault, String example) {
    add(fault, 1, example);
  }

  /** Counts several faults under one example. */
  public void add(Fault fault, long count, String example) {
    counts.merge(fault, count, Long::sum);
    Set<String> kept = examples.computeIfAbsent(fault, unused -> new LinkedHashSet<>());
    if (kept.size() < EXAMPLES) {
      kept.add(example);
    }
  }

  /** An entry that was taken for missing has turned up late. */
  void foundLate(String example) {
    counts.merge(Fault.MISSING, -1L, Long::sum);
    examples.getOrDefault(Fault.MISSING, new HashSet<>()).remove(example);
    add(Fault.REORDERED, example);
  }
}
