package dev.waybill.ledger.history;

import dev.waybill.transport.spi.Names;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.sym.PropertyNameMatcher;
import tools.jackson.core.util.Named;

/** Turns one JSON object after another into an event. Its errors do not say where: callers do. */
final class LineParser {
  /** What an event's {@code t} was. */
  enum Clock {
    NONE,
    INTEGER,
    INSTANT
  }

  private enum Field implements Named {
    EVENT,
    ID,
    T,
    KEY,
    PRODUCER,
    GROUP,
    CONSUMER,
    NAME;

    @Override
    public String getName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Field[] FIELDS = Field.values();
  private static final EventKind[] KINDS = EventKind.values();
  private static final int MAX_QUOTED_CHARS = 60;

  final Event event = new Event();
  Clock clock = Clock.NONE;

  private final JsonParser json;
  private final PropertyNameMatcher matcher;
  private final LoadedHistory history;
  private final Instants instants = new Instants();

  /** The latest text of each field, kept so that a repeated value costs no new string. */
  private final String[] texts = new String[FIELDS.length];

  private int seen;
  private int present;
  private int malformed;

  LineParser(TokenStreamFactory factory, JsonParser json, LoadedHistory history) {
    this.json = json;
    this.matcher = factory.constructNameMatcher(List.of(FIELDS), false);
    this.history = history;
    Arrays.fill(texts, "");
  }

  /** Reads the object that the parser has just entered. */
  void parse() {
    if (!json.isExpectedStartObjectToken()) {
      throw new IllegalArgumentException(
          "This is not a history: each line must be a JSON object, such as"
              + " {\"event\": \"send\", \"id\": 1}");
    }
    seen = 0;
    present = 0;
    malformed = 0;
    clock = Clock.NONE;
    for (int match = json.nextNameMatch(matcher);
        match != PropertyNameMatcher.MATCH_END_OBJECT;
        match = json.nextNameMatch(matcher)) {
      JsonToken value = json.nextToken();
      if (match >= 0) {
        field(match, value);
      }
      json.skipChildren();
    }
    complete();
  }

  boolean namesGroup() {
    return has(Field.GROUP);
  }

  private void field(int index, JsonToken value) {
    int bit = 1 << index;
    if ((seen & bit) != 0) {
      throw new IllegalArgumentException(
          "The field '" + FIELDS[index].getName() + "' stands twice. Remove one");
    }
    seen |= bit;
    if (value != JsonToken.VALUE_STRING && value != JsonToken.VALUE_NUMBER_INT) {
      // It may belong to another kind of event, and then it is as unknown as any other field.
      malformed |= value == JsonToken.VALUE_NULL ? 0 : bit;
      return;
    }
    present |= bit;
    switch (FIELDS[index]) {
      case ID -> event.id = number(history.ids, index);
      case KEY -> event.key = number(history.keys, index);
      case T -> time();
      default -> text(index);
    }
  }

  private void complete() {
    require(Field.EVENT);
    event.kind = kind(text(Field.EVENT));
    if (event.kind.hasId()) {
      require(Field.ID);
    }
    if (!has(Field.T)) {
      event.timeNanos = 0;
    }
    if (!event.kind.byProducer() || !has(Field.KEY)) {
      event.key = Event.NO_KEY;
    }
    if (event.kind.byProducer()) {
      event.actor = history.actors.named("", text(Field.PRODUCER));
    } else if (event.kind.byConsumer()) {
      event.actor = history.actors.named(text(Field.GROUP), text(Field.CONSUMER));
    } else {
      require(Field.NAME);
      event.actor = history.actors.named("", text(Field.NAME));
    }
  }

  private int number(Identifiers identifiers, int index) {
    return isLong() ? identifiers.number(json.getLongValue()) : identifiers.number(text(index));
  }

  private boolean isLong() {
    return json.isExpectedNumberIntToken()
        && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  private void time() {
    if (isLong()) {
      clock = Clock.INTEGER;
      event.timeNanos = json.getLongValue();
      return;
    }
    Long integer = Identifiers.asInteger(json.getString());
    clock = integer != null ? Clock.INTEGER : Clock.INSTANT;
    try {
      event.timeNanos = integer != null ? integer : instants.epochNanos(json.getString());
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "Cannot read the time "
              + quoted(json.getString())
              + ". Write 't' as integer nanoseconds, or with its zone as in 2027-01-31T09:30:00.5Z",
          e);
    }
  }

  private String text(int index) {
    char[] characters = json.getStringCharacters();
    int offset = json.getStringOffset();
    int length = json.getStringLength();
    String last = texts[index];
    boolean same = last.length() == length;
    for (int at = 0; same && at < length; at++) {
      same = last.charAt(at) == characters[offset + at];
    }
    if (!same) {
      texts[index] = new String(characters, offset, length);
    }
    return texts[index];
  }

  @SuppressWarnings("EnumOrdinal") // The matcher was built from the fields in this order.
  private String text(Field field) {
    return has(field) ? texts[field.ordinal()] : "";
  }

  @SuppressWarnings("EnumOrdinal")
  private boolean has(Field field) {
    int bit = 1 << field.ordinal();
    if ((malformed & bit) != 0) {
      throw new IllegalArgumentException(
          field == Field.T
              ? "The field 't' must be integer nanoseconds or an ISO-8601 instant, not a fraction"
              : "The field '" + field.getName() + "' must be a string or an integer");
    }
    return (present & bit) != 0;
  }

  private void require(Field field) {
    if (!has(field)) {
      throw new IllegalArgumentException(
          "The field '"
              + field.getName()
              + "' is missing. A line of a history looks like {\"event\": \"send\", \"id\": 1}");
    }
  }

  private static EventKind kind(String label) {
    for (EventKind kind : KINDS) {
      if (kind.label().equals(label)) {
        return kind;
      }
    }
    List<String> known = Stream.of(KINDS).map(EventKind::label).toList();
    throw new IllegalArgumentException(
        "Unknown event " + quoted(label) + ". " + Names.didYouMean(shortened(label), known));
  }

  private static String quoted(String text) {
    return "'" + shortened(text) + "'";
  }

  private static String shortened(String text) {
    return text.length() <= MAX_QUOTED_CHARS ? text : text.substring(0, MAX_QUOTED_CHARS) + "...";
  }
}
