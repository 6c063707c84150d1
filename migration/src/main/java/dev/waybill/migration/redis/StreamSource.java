package dev.waybill.migration.redis;

import dev.waybill.migration.MigrationException;
import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.copy.Unit;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.redis.common.connection.Refusal;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream with XRANGE, which changes neither it nor its groups.
 *
 * <p>Redis does not say what it trimmed. So the position counts the entries ever added up to it,
 * and each page is checked against XINFO: what was added and is neither copied nor still there is
 * lost.
 */
public final class StreamSource implements Source {
  private static final int MOST_ENTRIES = 1000;
  private static final long PAGE_BYTES = 2 << 20;
  private static final long UNCOUNTED = -1;

  private final RedisKey stream;
  private final Optional<Returned> returned;
  private final boolean acceptMissing;
  private EntryId at = EntryId.ZERO;
  private long count = UNCOUNTED;
  private int pageSize = 8;
  private @Nullable CompletableFuture<Replies> ahead;

  /** Entries that came from {@code kafkaTopic} are passed over. */
  public StreamSource(RedisKey stream, Optional<String> kafkaTopic, boolean acceptMissing) {
    this.stream = stream;
    this.returned = kafkaTopic.map(topic -> new Returned(stream, topic));
    this.acceptMissing = acceptMissing;
  }

  /** Reads whatever is still there after an id. */
  static StreamSource after(EntryId id, RedisKey stream, Optional<String> kafkaTopic) {
    StreamSource source = new StreamSource(stream, kafkaTopic, true);
    source.at = id;
    source.count = 0;
    return source;
  }

  /** The entries after an id, up to the stream's present end, read as they are needed. */
  public static Stream<Entry> entriesAfter(
      EntryId id, RedisKey stream, Optional<String> kafkaTopic) {
    EntryId end = stream.streamInfo().last();
    return id.isBefore(end)
        ? Batch.entriesOf(after(id, stream, kafkaTopic))
            .takeWhile(entry -> !end.isBefore(entry.id()))
        : Stream.empty();
  }

  @Override
  public void resume(Optional<Position> committed) {
    ahead = null;
    at = committed.map(position -> EntryId.parse(position.at())).orElse(EntryId.ZERO);
    count = committed.map(Position::count).orElse(UNCOUNTED);
    if (committed.isPresent() && !acceptMissing && !at.equals(EntryId.ZERO)) {
      // In this order, trimming between the two questions cannot look like another stream.
      boolean there = stream.call("XRANGE", stream.key(), at, at).size() > 0;
      StreamInfo info = infoIn(stream.send(Request.of("XINFO", "STREAM", stream.key())).join(), 0);
      if (!there && !info.startsAfter(at) && info.lastDeleted().isBefore(at)) {
        throw new MigrationException(replaced() + goOn());
      }
    }
  }

  @Override
  public Batch read() {
    Replies replies = (ahead != null ? ahead : fetch()).join();
    ahead = null;
    List<StreamEntry> page = StreamEntry.ofRange(replies.get(0));
    StreamInfo info = infoIn(replies, 1);
    Map<EntryId, Returned.Link> echoes = returned.map(index -> index.among(page)).orElse(Map.of());
    EntryId last = page.isEmpty() ? at : page.get(page.size() - 1).id();
    List<String> gaps = new ArrayList<>();
    long before = countBefore(page, last, info, gaps);
    count = before + page.size();
    at = last;
    long remaining = info.holdsAnyAfter(last) ? Math.max(1, info.added() - count) : 0;
    if (remaining > 0) {
      ahead = fetch();
    }
    List<Entry> entries = entriesOf(page, echoes);
    return new Batch(
        entries,
        read -> Optional.of(new Position(entries.get(read - 1).id().toString(), before + read)),
        new Position(at.toString(), count),
        remaining,
        gaps);
  }

  private CompletableFuture<Replies> fetch() {
    return stream.send(
        Request.of("XRANGE", stream.key(), "(" + at, "+", "COUNT", pageSize)
            .then("XINFO", "STREAM", stream.key()));
  }

  private List<Entry> entriesOf(List<StreamEntry> page, Map<EntryId, Returned.Link> echoes) {
    List<Entry> entries = new ArrayList<>(page.size());
    long bytes = 1;
    for (StreamEntry stored : page) {
      EntryId id = stored.id();
      Message message = stored.message();
      bytes += message.size();
      entries.add(
          new Entry(
              stream.name(),
              id,
              id.millis(),
              message,
              stored,
              !echoes.isEmpty() && echoes.containsKey(id)));
    }
    if (!page.isEmpty()) {
      pageSize =
          (int)
              Math.max(
                  1,
                  Math.min(
                      Math.min(MOST_ENTRIES, 4L * pageSize), PAGE_BYTES * page.size() / bytes));
    }
    return entries;
  }

  /** How many entries were ever added before this page, counting any that are found to be lost. */
  private long countBefore(
      List<StreamEntry> page, EntryId last, StreamInfo info, List<String> gaps) {
    if (info.last().isBefore(at)) {
      throw new MigrationException(replaced() + " Copy it to a new topic with --to-topic.");
    }
    boolean trimmedPast = info.startsAfter(at);
    if (!trimmedPast && info.holdsAnyAfter(last)) {
      return count; // Trimming works from the oldest entry, and has not reached ours.
    }
    long stillThere = page.stream().filter(entry -> !info.startsAfter(entry.id())).count();
    long later = trimmedPast ? info.length() - stillThere : 0;
    long before = info.added() - later - page.size();
    if (count != UNCOUNTED && before != count) {
      gaps.add(explain(before - count, trimmedPast, info));
    }
    return before;
  }

  private String explain(long lost, boolean trimmedPast, StreamInfo info) {
    if (lost > 0 && !trimmedPast) {
      return "XDEL removed "
          + Unit.ENTRY.count(lost)
          + " of "
          + stream.name()
          + " ahead of the copy.";
    }
    String what =
        lost < 0
            ? replaced()
            : "Trimming overtook the copy of "
                + stream.name()
                + ": it removed "
                + Unit.ENTRY.count(lost)
                + " after "
                + at
                + info.first().map(first -> " and before " + first).orElse("")
                + ".";
    if (!acceptMissing) {
      throw new MigrationException(
          what + (lost > 0 ? " Raise or remove the producers' MAXLEN." : "") + goOn());
    }
    return what;
  }

  private StreamInfo infoIn(Replies replies, int command) {
    Refusal refusal = replies.refusal(command);
    if (refusal != null && refusal.text().contains("no such key")) {
      throw new MigrationException(
          "The stream "
              + stream.name()
              + " is gone: deleted, expired, evicted or lost in a restart. Whatever came after "
              + at
              + " was not copied.");
    }
    return StreamInfo.of(replies.get(command));
  }

  private String replaced() {
    return stream.name()
        + " is not the stream that was copied up to "
        + at
        + ": it was made again, lost entries in a failover, or is on another server.";
  }

  private static String goOn() {
    return " To go on all the same, add --accept-missing.";
  }
}
