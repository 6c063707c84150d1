package dev.waybill.transport.memory;

import dev.waybill.transport.Message;
import dev.waybill.transport.Receipt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One topic's messages, numbered from 0, and the groups that read them. */
final class Log {
  /** A stored message, which is also its publisher's receipt. */
  record Entry(long offset, Instant time, Message message) implements Receipt {
    @Override
    public Optional<String> position() {
      return Optional.of(Long.toString(offset));
    }
  }

  private final String topic;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Group> groups = new TreeMap<>();
  private final Set<MemoryReceiver> subscribers = new HashSet<>();
  private long start;
  private long end;

  Log(String topic) {
    this.topic = topic;
  }

  String topic() {
    return topic;
  }

  long start() {
    return start;
  }

  long end() {
    return end;
  }

  Map<String, Group> groups() {
    return groups;
  }

  Set<MemoryReceiver> subscribers() {
    return subscribers;
  }

  Entry append(Message message, int maxlen) {
    Entry entry = new Entry(end++, Instant.now(), message);
    entries.add(entry);
    start = Math.max(start, end - maxlen);
    // Trimmed entries are removed in bulk, so that an append costs the same at any length.
    int trimmed = entries.size() - (int) (end - start);
    if (trimmed > maxlen) {
      entries.subList(0, trimmed).clear();
    }
    return entry;
  }

  Entry get(long offset) {
    return entries.get(entries.size() - (int) (end - offset));
  }

  Stream<Entry> stored() {
    return LongStream.range(start, end).mapToObj(this::get);
  }

  long offsetOf(String position) {
    if (!position.matches("\\d{1,18}") || Long.parseLong(position) >= end) {
      throw new IllegalArgumentException(
          "'"
              + position
              + "' is not a position in '"
              + topic
              + "'. Use one that a delivery or a receipt gave.");
    }
    return Long.parseLong(position);
  }
}
