package dev.waybill.migration.redis;

import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.redis.streams.EntryId;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;

/**
 * A consumer group of one stream, at one moment.
 *
 * @param lag entries not yet delivered, where Redis knows it
 */
public record StreamGroup(
    RedisKey stream, String name, EntryId lastDelivered, long pending, OptionalLong lag) {
  private static final Script MOVE = Script.load(StreamGroup.class, "move-group.lua");
  private static final int PAGE = 5000;

  /** Redis counts idle time in whole milliseconds of a cached clock. */
  private static final Duration CLOCK_SLACK = Duration.ofMillis(100);

  public static List<StreamGroup> allOf(RedisKey stream) {
    return stream.call("XINFO", "GROUPS", stream.key()).elements().stream()
        .map(
            group ->
                new StreamGroup(
                    stream,
                    group.field("name").text(),
                    EntryId.parse(group.field("last-delivered-id").bytes()),
                    group.field("pending").number(),
                    group.field("lag").isNull()
                        ? OptionalLong.empty()
                        : OptionalLong.of(group.field("lag").number())))
        .toList();
  }

  public static Optional<StreamGroup> find(RedisKey stream, String name) {
    return allOf(stream).stream().filter(group -> group.name.equals(name)).findFirst();
  }

  /**
   * Makes the entry after an id the group's next, with nothing pending, unless that was done
   * already for this {@code move}.
   *
   * @param entriesRead how many entries were ever added up to that id
   */
  public static void moveOnce(
      RedisKey stream, String name, String move, EntryId after, long entriesRead) {
    stream.call(
        MOVE.with(
            List.of(stream.key(), stream.beside("rollbacks")), name, move, after, entriesRead));
  }

  /** The ids that were delivered and not acknowledged. */
  public NavigableSet<EntryId> pendingIds() {
    NavigableSet<EntryId> ids = new TreeSet<>();
    Reply page;
    do {
      page =
          stream.call(
              "XPENDING", stream.key(), name, ids.isEmpty() ? "-" : "(" + ids.last(), "+", PAGE);
      page.elements().forEach(each -> ids.add(EntryId.parse(each.at(0).bytes())));
    } while (page.size() == PAGE);
    return ids;
  }

  /** A consumer that Redis has heard from since this {@link System#nanoTime}. */
  public Optional<String> consumerSeenSince(long nanoTime) {
    Duration time = Duration.ofNanos(System.nanoTime() - nanoTime).minus(CLOCK_SLACK);
    return stream.call("XINFO", "CONSUMERS", stream.key(), name).elements().stream()
        .filter(consumer -> consumer.field("idle").number() < time.toMillis())
        .map(consumer -> consumer.field("name").text())
        .findFirst();
  }

  /** Whether neither its position nor the number pending differs. */
  public boolean standsAs(StreamGroup other) {
    return lastDelivered.equals(other.lastDelivered) && pending == other.pending;
  }
}
