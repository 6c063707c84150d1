package dev.waybill.scenarios.probe;

import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.redis.streams.Partition;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Work;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Looks at a topic's streams and their groups. */
final class StreamsProbe extends RedisProbe {
  private final List<String> streams;
  private final boolean cursorMode;

  StreamsProbe(TransportUrl url, String topic) {
    super(url, topic);
    streams = Partition.allOf(topic, url).stream().map(Partition::stream).toList();
    cursorMode = "cursor".equals(url.effectiveSettings().get("mode"));
  }

  @Override
  public void prepareGroup(String group) {
    for (String stream : streams) {
      if (!cursorMode && group(stream, group).isEmpty()) {
        redis.call(stream, "XGROUP", "CREATE", stream, group, "0", "MKSTREAM");
      }
    }
  }

  // Not by the group's lag, which Redis 7.0 never brings back to 0 after a trim.
  @Override
  public Work workLeft(String name) {
    for (String stream : streams) {
      Optional<Reply> group = group(stream, name);
      if (group.isEmpty()) {
        return length(stream) == 0 ? Work.NONE : Work.UNKNOWN;
      }
      String after = "(" + group.get().field("last-delivered-id").text();
      if (group.get().field("pending").number() > 0
          || redis.call(stream, "XRANGE", stream, after, "+", "COUNT", 1).size() > 0) {
        return Work.SOME;
      }
    }
    return Work.NONE;
  }

  @Override
  public Map<String, String> memberSettings(int member, int of) {
    String share =
        IntStream.range(0, streams.size())
            .filter(partition -> partition % of == member - 1)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(","));
    return streams.size() < of ? Map.of() : Map.of("assign", share);
  }

  @Override
  public Optional<String> describe() {
    return Optional.of("XLEN is " + Words.number(length()) + ".");
  }

  @Override
  public long trimmed(long published, long size) {
    return published - length();
  }

  @Override
  public boolean scan(String name, BiConsumer<Message, Whereabouts> visitor) {
    for (String stream : streams) {
      Optional<EntryId> position =
          group(stream, name).map(group -> EntryId.parse(group.field("last-delivered-id").text()));
      Set<EntryId> pending = new HashSet<>();
      if (position.isPresent()) {
        pages(
            from -> redis.call(stream, "XPENDING", stream, name, from, "+", PAGE),
            page ->
                page.elements().forEach(entry -> pending.add(EntryId.parse(entry.at(0).bytes()))));
      }
      pages(
          from -> redis.call(stream, "XRANGE", stream, from, "+", "COUNT", PAGE),
          page -> {
            for (StreamEntry entry : StreamEntry.ofRange(page)) {
              // A reader with no group has seen the final marker, so it is past every entry.
              boolean ahead = position.filter(at -> at.isBefore(entry.id())).isPresent();
              Whereabouts passed =
                  pending.contains(entry.id()) ? Whereabouts.PENDING : Whereabouts.BEHIND;
              visitor.accept(entry.message(), ahead ? Whereabouts.WAITING : passed);
            }
          });
    }
    return true;
  }

  @Override
  public void cleanUp(Collection<String> groups) {
    unlink(streams);
  }

  /** Follows a command that lists by entry id, from the start to its first empty page. */
  private static void pages(Function<String, Reply> listFrom, Consumer<Reply> visitor) {
    Reply page = listFrom.apply("-");
    while (page.size() > 0) {
      visitor.accept(page);
      page = listFrom.apply("(" + page.at(page.size() - 1).at(0).text());
    }
  }

  private Optional<Reply> group(String stream, String name) {
    if (redis.call(stream, "EXISTS", stream).number() == 0) {
      return Optional.empty();
    }
    return redis.call(stream, "XINFO", "GROUPS", stream).elements().stream()
        .filter(group -> group.field("name").text().equals(name))
        .findFirst();
  }

  private long length() {
    return streams.stream().mapToLong(this::length).sum();
  }

  private long length(String stream) {
    return redis.call(stream, "XLEN", stream).number();
  }
}
