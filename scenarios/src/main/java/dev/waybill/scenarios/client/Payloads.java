package dev.waybill.scenarios.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.ledger.history.Event;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private static final Pattern OWN_VALUE = Pattern.compile("^(\\d{1,18}) [a-p]+$");

  // A template is left as it was written, unless the scenario is about large messages.
  private static final int LEAST_PADDED_SIZE = 1024;

  private final long seed;
  private final int size;
  private final int keys;
  private final @Nullable Template template;

  public Payloads(long seed, int size, int keys, Map<String, String> template) {
    this.seed = seed;
    this.size = size;
    this.keys = keys;
    this.template =
        template.isEmpty() ? null : new Template(template, size < LEAST_PADDED_SIZE ? 0 : size);
  }

  /** The bytes in a message, which under a template need not be those that were asked for. */
  public int size() {
    return template == null ? size : (int) template.message(null, 1).size();
  }

  /** The number of this id's key, or {@link Event#NO_KEY}. */
  int keyOf(long id) {
    return keys == 0 ? Event.NO_KEY : random(id).nextInt(keys);
  }

  public Message message(long id) {
    byte[] key = keys == 0 ? null : ("key-" + keyOf(id)).getBytes(US_ASCII);
    return template == null ? Message.of(key, value(id), List.of()) : template.message(key, id);
  }

  /** The id that a message claims, or -1. The rest of it may be corrupt. */
  public long claimedId(Message message) {
    return template == null ? firstWord(message.value()) : template.id(message);
  }

  /**
   * The same for a copy whose fields another program may have renamed. An ambiguous one has none.
   */
  public long idInAnyField(Message message) {
    long claimed = claimedId(message);
    if (claimed >= 0) {
      return claimed;
    }
    Pattern idInText = template == null ? OWN_VALUE : template.idInText();
    long[] found =
        Stream.concat(Stream.of(message.text()), message.headers().stream().map(Header::text))
            .map(idInText::matcher)
            .filter(Matcher::find)
            .mapToLong(match -> Long.parseLong(match.group(1)))
            .distinct()
            .toArray();
    return found.length == 1 ? found[0] : -1;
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
    if (template != null) {
      return template.textAroundId(id, characters);
    }
    byte[] value = value(id);
    return new String(value, 0, Math.min(value.length, characters), US_ASCII);
  }

  private byte[] value(long id) {
    byte[] word = (id + " ").getBytes(US_ASCII);
    int length = id >= FIRST_MARKER ? word.length : Math.max(size, word.length - 1);
    byte[] value = new byte[length];
    random(~id).nextBytes(value);
    for (int i = 0; i < length; i++) {
      value[i] = (byte) ('a' + (value[i] & 15));
    }
    System.arraycopy(word, 0, value, 0, Math.min(word.length, length));
    return value;
  }

  private SplittableRandom random(long id) {
    return new SplittableRandom(seed * 1_000_000_007L + id);
  }

  private static long firstWord(byte[] value) {
    long id = 0;
    int end = 0;
    while (end < Math.min(value.length, MOST_DIGITS) && value[end] >= '0' && value[end] <= '9') {
      id = id * 10 + value[end++] - '0';
    }
    return end > 0 && (end == value.length || value[end] == ' ') ? id : -1;
  }
}
