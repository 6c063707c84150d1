package dev.waybill.ledger.history;

import dev.waybill.ledger.packed.PackedLongs;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Events from text, held in memory as columns of about ten bytes an event. */
final class LoadedHistory implements History {
  private static final EventKind[] KINDS = EventKind.values();

  final Actors actors = new Actors();
  final Identifiers ids = new Identifiers();
  final Identifiers keys = new Identifiers();

  private final PackedLongs kindsAndActors = new PackedLongs();
  private final PackedLongs messages = new PackedLongs();
  private final PackedLongs messageKeys = new PackedLongs();
  private final PackedLongs times = new PackedLongs();
  private int size;
  private long latestNanos = Long.MIN_VALUE;
  private boolean inTimeOrder = true;
  private int @Nullable [] order;

  void add(Event event) {
    kindsAndActors.set(size, (long) event.actor.number() << 4 | event.kind.code());
    messages.set(size, event.id);
    messageKeys.set(size, event.key);
    times.set(size, event.timeNanos);
    inTimeOrder &= event.timeNanos >= latestNanos;
    latestNanos = event.timeNanos;
    size++;
  }

  int size() {
    return size;
  }

  /** Orders the events by time, with ties in the order they were added. */
  void sortByTime() {
    if (!inTimeOrder) {
      order = IntStream.range(0, size).toArray();
      IntArrays.mergeSort(order, (a, b) -> Long.compare(times.get(a), times.get(b)));
    }
  }

  @Override
  public void replay(Set<EventKind> kinds, Consumer<Event> visitor) {
    int wanted = EventKind.bits(kinds);
    Event event = new Event();
    for (int position = 0; position < size; position++) {
      int index = order == null ? position : order[position];
      long kindAndActor = kindsAndActors.get(index);
      event.kind = KINDS[(int) kindAndActor & 0xf];
      if ((wanted & event.kind.bit()) != 0) {
        event.actor = actors.get((int) (kindAndActor >> 4));
        event.id = (int) messages.get(index);
        event.key = (int) messageKeys.get(index);
        event.timeNanos = times.get(index);
        event.dueNanos = event.timeNanos;
        visitor.accept(event);
      }
    }
  }

  @Override
  public String label(int id) {
    return ids.label(id);
  }
}
