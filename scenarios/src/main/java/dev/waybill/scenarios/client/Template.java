package dev.waybill.scenarios.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Messages in the shape that the code under test expects: named fields with the id in them. */
final class Template implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String PADDING_FIELD = "waybill-padding";
  private static final int CONTEXT_CHARACTERS = 16;

  private final LinkedHashMap<String, String> fields;
  private final String idField;
  private final Pattern idInText;

  /** Pads to {@code size} bytes, where that can be done without changing what the message says. */
  Template(Map<String, String> given, int size) {
    fields = new LinkedHashMap<>(given);
    idField =
        given.keySet().stream()
            .filter(name -> text(name).contains(Payloads.PLACEHOLDER))
            .findFirst()
            .orElseThrow();
    idInText = pattern(text(idField));
    String padding = " ".repeat((int) Math.max(0, size - message(null, 1).size()));
    Optional<String> json =
        given.keySet().stream()
            .filter(name -> text(name).matches("(?s)[{\\[]\\s*\".*[}\\]]"))
            .findFirst();
    if (json.isPresent()) {
      fields.merge(json.get(), padding, String::concat);
    } else if (!padding.isEmpty() && !given.keySet().equals(Set.of(Payloads.VALUE_FIELD))) {
      fields.put(PADDING_FIELD, padding);
    }
  }

  Message message(byte @Nullable [] key, long id) {
    byte[] value = StreamEntry.withNoValue().value();
    List<Header> headers = new ArrayList<>();
    for (String name : fields.keySet()) {
      byte[] bytes = filled(text(name), id).getBytes(UTF_8);
      if (name.equals(Payloads.VALUE_FIELD)) {
        value = bytes;
      } else {
        headers.add(new Header(name, bytes));
      }
    }
    return Message.of(key, value, headers);
  }

  /** The id in the field that should hold it, or -1. */
  long id(Message message) {
    Optional<String> text =
        idField.equals(Payloads.VALUE_FIELD)
            ? Optional.of(message.text())
            : message.header(idField).map(Header::text);
    return text.map(idInText::matcher)
        .filter(Matcher::find)
        .map(match -> Long.parseLong(match.group(1)))
        .orElse(-1L);
  }

  /** Finds the id by the text around it, with the id as its first group. */
  Pattern idInText() {
    return idInText;
  }

  String textAroundId(long id, int characters) {
    String text = filled(text(idField), id);
    int at = text(idField).indexOf(Payloads.PLACEHOLDER);
    return text.substring(Math.max(0, at - characters), Math.min(text.length(), at + characters));
  }

  private String text(String name) {
    return requireNonNull(fields.get(name));
  }

  private static String filled(String text, long id) {
    return text.replace(Payloads.PLACEHOLDER, Long.toString(id));
  }

  private static Pattern pattern(String field) {
    String[] around = field.split(Pattern.quote(Payloads.PLACEHOLDER), -1);
    String before = around[0];
    String after = around[1].substring(0, Math.min(around[1].length(), CONTEXT_CHARACTERS));
    // All that comes before, since a shorter stretch might also stand before another number.
    return Pattern.compile(
        "^"
            + Pattern.quote(before)
            + "(\\d{1,18})"
            + (after.isEmpty() && around.length == 2 ? "$" : Pattern.quote(after)));
  }
}
