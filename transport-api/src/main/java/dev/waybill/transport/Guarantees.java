package dev.waybill.transport;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a transport declares. The harness tests it, and an application can require it. */
public record Guarantees(Acknowledgement acknowledgement, Set<Guarantee> all) {
  /** When the broker stops answering for a message. */
  public enum Acknowledgement {
    NEVER,
    ON_FETCH,
    AFTER_HANDLING
  }

  public Guarantees {
    Set<Guarantee> ordered = EnumSet.noneOf(Guarantee.class);
    ordered.addAll(all);
    all = Collections.unmodifiableSet(ordered);
  }

  public static Guarantees of(Acknowledgement acknowledgement, Guarantee... guarantees) {
    return new Guarantees(acknowledgement, Set.copyOf(List.of(guarantees)));
  }

  public boolean has(Guarantee guarantee) {
    return all.contains(guarantee);
  }

  /** A copy that has this guarantee if {@code holds}, and lacks it otherwise. */
  public Guarantees with(Guarantee guarantee, boolean holds) {
    Set<Guarantee> changed = new HashSet<>(all);
    if (holds) {
      changed.add(guarantee);
    } else {
      changed.remove(guarantee);
    }
    return new Guarantees(acknowledgement, changed);
  }
}
