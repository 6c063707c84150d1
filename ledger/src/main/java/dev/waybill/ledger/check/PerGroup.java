package dev.waybill.ledger.check;

import dev.waybill.ledger.history.Actor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** State for each group, found from an event's actor without hashing its name every time. */
final class PerGroup<T> {
  private final Function<String, T> create;
  private final Map<String, T> byName = new TreeMap<>();
  private final List<@Nullable T> byActor = new ArrayList<>();

  PerGroup(Function<String, T> create) {
    this.create = create;
  }

  T of(Actor consumer) {
    while (byActor.size() <= consumer.number()) {
      byActor.add(null);
    }
    T state = byActor.get(consumer.number());
    if (state == null) {
      state = named(consumer.group());
      byActor.set(consumer.number(), state);
    }
    return state;
  }

  T named(String group) {
    return byName.computeIfAbsent(group, create);
  }

  /** Every group so far, by name. */
  List<T> all() {
    return List.copyOf(byName.values());
  }
}
