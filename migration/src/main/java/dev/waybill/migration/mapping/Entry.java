package dev.waybill.migration.mapping;

import dev.waybill.redis.streams.EntryId;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import org.jspecify.annotations.Nullable;

/**
 * One message of a source.
 *
 * @param source the stream, List, channel or Kafka partition, as its copies name it
 * @param id a stream's id; a batch and an index in it; or an offset and 0
 * @param timeMillis when the source got it, or {@link #NO_TIME}
 * @param message what the source's adapter would deliver
 * @param stored the entry itself, if the source is a stream
 * @param passedOver whether it is not for this target, as when it came from there
 */
public record Entry(
    String source,
    EntryId id,
    long timeMillis,
    Message message,
    @Nullable StreamEntry stored,
    boolean passedOver) {
  public static final long NO_TIME = -1;

  /** Whether it is a stream entry with no field {@code value}, and so another client's. */
  public boolean hasOwnFields() {
    return stored != null && message.value().length == 0 && fields().get(Fields.VALUE) == null;
  }

  /**
   * Whether {@link #message} is all of it. A field's name that is not UTF-8 does not survive there.
   */
  boolean isWholeAsMessage() {
    for (Header header : message.headers()) {
      if (header.name().indexOf('\uFFFD') >= 0) {
        return false;
      }
    }
    return !hasOwnFields();
  }

  Fields fields() {
    return Fields.of(stored != null ? stored.fields() : StreamEntry.fieldsOf(message));
  }
}
