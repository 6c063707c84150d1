package dev.waybill.transport.memory;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** One group's progress through a log. A broadcast subscriber has a group to itself. */
final class Group {
  /** A message in one receiver's hands. */
  record Held(Group group, Log.Entry entry, int count) implements Delivery {
    @Override
    public Message message() {
      return entry.message();
    }

    @Override
    public String topic() {
      return group.log.topic();
    }

    @Override
    public String position() {
      return Long.toString(entry.offset());
    }

    @Override
    public Optional<Instant> time() {
      return Optional.of(entry.time());
    }

    @Override
    public OptionalInt deliveryCount() {
      return OptionalInt.of(count);
    }
  }

  private final Log log;
  private final NavigableMap<Long, Held> handedBack = new TreeMap<>();
  private final Set<MemoryReceiver> members = new HashSet<>();
  private long next;

  Group(Log log, long next) {
    this.log = log;
    this.next = next;
  }

  Set<MemoryReceiver> members() {
    return members;
  }

  /** Adds one redelivery, or else up to {@code room} new messages. */
  void take(int room, List<Delivery> deliveries, List<Gap> gaps) {
    if (next < log.start()) {
      gaps.add(
          Gap.of(
              log.topic(),
              "They were trimmed by maxlen before they were read.",
              log.start() - next));
      next = log.start();
    }
    if (room > 0 && !handedBack.isEmpty()) {
      Held before = handedBack.pollFirstEntry().getValue();
      deliveries.add(new Held(this, before.entry(), before.count() + 1));
      return;
    }
    for (long until = Math.min(log.end(), next + room); next < until; next++) {
      deliveries.add(new Held(this, log.get(next), 1));
    }
  }

  void handBack(Held held) {
    handedBack.put(held.entry().offset(), held);
  }

  Inspection.Group describe(String name) {
    return new Inspection.Group(
        name,
        OptionalLong.of(log.end() - Math.max(next, log.start()) + handedBack.size()),
        OptionalLong.of(members.stream().mapToLong(MemoryReceiver::holding).sum()),
        OptionalLong.of(
            members.stream()
                .filter(MemoryReceiver::isSilent)
                .mapToLong(MemoryReceiver::holding)
                .sum()));
  }
}
