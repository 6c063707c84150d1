package dev.waybill.scenarios.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.ledger.history.Event;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes the message of each id, and knows it again. The seed fixes every byte, so any process can
 * tell a corrupt message from a sound one.
 */
public final class Payloads implements Serializable {
  public static final String PLACEHOLDER = "{{id}}";

  /** The template field that becomes the value. The others become headers. */
  public static final String VALUE_FIELD = "value";

  /** Ids from here on are markers, which show that a subscription is live and are not counted. */
  public static final long FIRST_MARKER = 1_000_000_000;

  private static final long serialVersionUID = 1L;
  private static final int MOST_DIGITS = 18;
  private static final int CONTEXT_CHARACTERS = 16;

  private final long seed;
  private final int size;
  private final int keys;
  private final LinkedHashMap<String, String> template;
  private final Pattern idInText;

  public Payloads(long seed, int size, int keys, Map<String, String> template) {
    this.seed = seed;
    this.size = size;
    this.keys = keys;
    this.template = new LinkedHashMap<>(template);
    this.idInText =
        template.isEmpty() ? Pattern.compile("^(\\d{1,18}) [a-p]") : idPattern(template.values());
  }

  public int size() {
    return size;
  }

  /** The number of this id's key, or {@link Event#NO_KEY}. */
  public int keyOf(long id) {
    return keys == 0 ? Event.NO_KEY : random(id).nextInt(keys);
  }

  public Message message(long id) {
    byte[] key = keys == 0 ? null : ("key-" + keyOf(id)).getBytes(US_ASCII);
    if (template.isEmpty()) {
      return Message.of(key, value(id), List.of());
    }
    List<Header> headers = new ArrayList<>();
    template.forEach(
        (name, text) -> {
          if (!name.equals(VALUE_FIELD)) {
            headers.add(new Header(name, filled(text, id)));
          }
        });
    String value = template.get(VALUE_FIELD);
    return Message.of(
        key, value == null ? StreamEntry.withNoValue().value() : filled(value, id), headers);
  }

  /** The id that a message claims, or -1. The rest of it may be corrupt. */
  public long claimedId(Message message) {
    return template.isEmpty() ? firstWord(message.value()) : idInAnyField(message);
  }

  /** The same for a copy whose fields another program has arranged, as in a dead letter. */
  public long idInAnyField(Message message) {
    return Stream.concat(Stream.of(message.text()), message.headers().stream().map(Header::text))
        .map(idInText::matcher)
        .filter(Matcher::find)
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .findFirst()
        .orElse(-1);
  }

  /** Whether this is the message of that id. Headers that were added on the way do no harm. */
  public boolean isIntact(Message message, long id) {
    Message sent = message(id);
    return Arrays.equals(message.value(), sent.value())
        && Arrays.equals(message.key(), sent.key())
        && message.headers().containsAll(sent.headers());
  }

  /** A stretch of this id's message that holds the id, and about that many characters around it. */
  public String textWithId(long id, int characters) {
    String field =
        template.isEmpty()
            ? new String(value(id), US_ASCII)
            : new String(filled(fieldWithId(template.values()), id), UTF_8);
    int at = template.isEmpty() ? 0 : fieldWithId(template.values()).indexOf(PLACEHOLDER);
    return field.substring(Math.max(0, at - characters), Math.min(field.length(), at + characters));
  }

  private static String fieldWithId(Collection<String> fields) {
    return fields.stream().filter(text -> text.contains(PLACEHOLDER)).findFirst().orElseThrow();
  }

  private byte[] value(long id) {
    byte[] word = (id + " ").getBytes(US_ASCII);
    int length = id >= FIRST_MARKER ? word.length : Math.max(size, word.length - 1);
    byte[] value = new byte[length];
    random(~id).nextBytes(value);
    for (int i = 0; i < length; i++) {
      value[i] = i < word.length ? word[i] : (byte) ('a' + (value[i] & 15));
    }
    return value;
  }

  private SplittableRandom random(long id) {
    return new SplittableRandom(seed * 1_000_000_007L + id);
  }

  private static byte[] filled(String text, long id) {
    return text.replace(PLACEHOLDER, Long.toString(id)).getBytes(UTF_8);
  }

  private static long firstWord(byte[] value) {
    long id = 0;
    int end = 0;
    while (end < Math.min(value.length, MOST_DIGITS) && value[end] >= '0' && value[end] <= '9') {
      id = id * 10 + value[end++] - '0';
    }
    return end > 0 && (end == value.length || value[end] == ' ') ? id : -1;
  }

  /** Finds the id by the text around it, so that it is found in a dead letter's copy too. */
  private static Pattern idPattern(Collection<String> fields) {
    String[] around = fieldWithId(fields).split(Pattern.quote(PLACEHOLDER), -1);
    String before = around[0].substring(Math.max(0, around[0].length() - CONTEXT_CHARACTERS));
    String after = around[1].substring(0, Math.min(around[1].length(), CONTEXT_CHARACTERS));
    return Pattern.compile(
        (before.isEmpty() ? "^" : Pattern.quote(before))
            + "(\\d{1,"
            + MOST_DIGITS
            + "})"
            + (after.isEmpty() && around.length == 2 ? "$" : Pattern.quote(after)));
  }
}
