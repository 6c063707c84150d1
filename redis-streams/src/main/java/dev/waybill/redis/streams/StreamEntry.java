package dev.waybill.redis.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.connection.Reply;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An entry as Redis holds it, and how it maps to a message.
 *
 * <p>The first field {@code value} is the value, the first field {@code key} is the key, and all
 * others are headers. A header that would be mistaken for those two, or whose name starts with
 * {@code waybill.header.}, is stored with that prefix before its name.
 */
public final class StreamEntry {
  static final byte[] VALUE = "value".getBytes(UTF_8);
  private static final byte[] KEY = "key".getBytes(UTF_8);
  private static final String ESCAPE = "waybill.header.";

  /** Known by its identity, so that an application's own empty value still gets its field. */
  private static final byte[] NO_VALUE = new byte[0];

  private final byte[] id;
  private final Reply fields;

  /** From one element of the reply to XRANGE or XCLAIM. */
  StreamEntry(Reply entry) {
    id = entry.at(0).bytes();
    fields = entry.at(1);
  }

  /** The entries in a reply to XRANGE or XREVRANGE. */
  public static List<StreamEntry> ofRange(Reply reply) {
    List<StreamEntry> entries = new ArrayList<>(reply.size());
    for (int i = 0; i < reply.size(); i++) {
      entries.add(new StreamEntry(reply.at(i)));
    }
    return entries;
  }

  /** The entries in a reply to XREAD or XREADGROUP for one stream. */
  public static List<StreamEntry> ofRead(Reply reply) {
    return reply.size() == 0 ? List.of() : ofRange(reply.at(1));
  }

  /** The names and values, alternating, that XADD takes for a message. */
  public static List<byte[]> fieldsOf(Message message) {
    List<byte[]> fields = new ArrayList<>(4 + 2 * message.headers().size());
    if (message.value() != NO_VALUE || message.headers().isEmpty()) {
      fields.add(VALUE);
      fields.add(message.value());
    }
    byte[] key = message.key();
    if (key != null) {
      fields.add(KEY);
      fields.add(key);
    }
    for (Header header : message.headers()) {
      fields.add(
          (needsEscape(header.name()) ? ESCAPE + header.name() : header.name()).getBytes(UTF_8));
      fields.add(header.value());
    }
    return fields;
  }

  /** An empty message whose headers, once added, are all the fields of its entry. */
  public static Message withNoValue() {
    return Message.of(NO_VALUE);
  }

  public EntryId id() {
    return EntryId.parse(id);
  }

  /** The names and values, alternating, in Redis's order and with any repeats. */
  public List<byte[]> fields() {
    return fields.elements().stream().map(Reply::bytes).toList();
  }

  /**
   * The entry as a message. With no field {@code value}, the value is empty, and a message made
   * with that very array, as a dead letter is, is stored without the field again.
   */
  public Message message() {
    byte[] key = null;
    byte[] value = null;
    List<Header> headers = new ArrayList<>(0);
    for (int i = 0; i < fields.size(); i += 2) {
      byte[] name = fields.at(i).bytes();
      byte[] content = fields.at(i + 1).bytes();
      if (value == null && Arrays.equals(name, VALUE)) {
        value = content;
      } else if (key == null && Arrays.equals(name, KEY)) {
        key = content;
      } else {
        headers.add(new Header(unescaped(new String(name, UTF_8)), content));
      }
    }
    return Message.of(key, value == null ? NO_VALUE : value, headers);
  }

  /** The id as Redis sent it, which an ack sends back without parsing it. */
  byte[] rawId() {
    return id;
  }

  private static boolean needsEscape(String name) {
    return name.equals("key") || name.equals("value") || name.startsWith(ESCAPE);
  }

  private static String unescaped(String field) {
    return field.startsWith(ESCAPE) && needsEscape(field.substring(ESCAPE.length()))
        ? field.substring(ESCAPE.length())
        : field;
  }
}
