package dev.waybill.migration.mapping;

import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which entry a copy was made from, as its headers say. */
public record Origin(String source, EntryId id) {
  /** The stream, List or channel, after its URL's scheme: {@code redis-streams:orders}. */
  public static final String SOURCE = "waybill.source";

  /** The entry's id. */
  public static final String ID = "waybill.source.id";

  /** When the source got the entry, in milliseconds since 1970. */
  public static final String TIME = "waybill.source.time";

  /** For a List or a channel: the number of messages in the batch, and their digest. */
  public static final String BATCH = "waybill.source.batch";

  /** In Kafka: when the copy was made, which is also its record's timestamp. */
  public static final String COPIED = "waybill.source.copied";

  /** The name of a key or channel in the headers. The host is left out, since it may change. */
  public static String nameOf(TransportUrl url, String key) {
    return url.scheme()
        + ":"
        + key
        + (url.path().isEmpty() || url.path().equals("0") ? "" : "/" + url.path());
  }

  /** The message with the entry's origin, in place of any from an earlier migration. */
  public static Message stamp(Message message, Entry entry) {
    List<Header> headers = ownHeaders(message);
    headers.add(Header.of(SOURCE, entry.source()));
    headers.add(Header.of(ID, entry.id().toString()));
    if (entry.timeMillis() != Entry.NO_TIME) {
      headers.add(Header.of(TIME, Long.toString(entry.timeMillis())));
    }
    return Message.of(message.key(), message.value(), headers);
  }

  /** Null for a message that is no copy. */
  public static @Nullable Origin of(Message message) {
    Header source = null;
    Header id = null;
    for (Header header : message.headers()) {
      source = header.name().equals(SOURCE) ? header : source;
      id = header.name().equals(ID) ? header : id;
    }
    try {
      return source == null || id == null
          ? null
          : new Origin(source.text(), EntryId.parse(id.value()));
    } catch (IllegalArgumentException notAnId) {
      return null;
    }
  }

  private static List<Header> ownHeaders(Message message) {
    List<Header> headers = new ArrayList<>(message.headers().size() + 3);
    for (Header header : message.headers()) {
      if (!header.name().startsWith(SOURCE)
          || !List.of(SOURCE, ID, TIME, BATCH, COPIED).contains(header.name())) {
        headers.add(header);
      }
    }
    return headers;
  }
}
