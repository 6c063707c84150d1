package dev.waybill.ledger.history;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads a history that any program wrote as JSON Lines, from one source or several.
 *
 * <p>Broken or ambiguous input is an {@link IllegalArgumentException} that names the line.
 */
public final class JsonLinesReader {
  private static final int MAX_NESTING = 100;
  private static final int MAX_EVENTS = 500_000_000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .build();

  /** Things that some events do and others may not, of which some pairs are ambiguous. */
  private enum Trait {
    NO_TIME,
    INTEGER_TIME,
    INSTANT_TIME,
    GROUP,
    NO_GROUP
  }

  private final LoadedHistory history = new LoadedHistory();
  private final Map<Trait, String> firstSeenAt = new EnumMap<>(Trait.class);
  private int sourcesWithEvents;
  private String source = "";
  private int line;

  /** Adds the events of a source, which may be gzipped, and closes it. Errors use its name. */
  public JsonLinesReader read(String name, InputStream in) {
    source = name;
    int before = history.size();
    try (in;
        JsonParser json = JSON.createParser(ObjectReadContext.empty(), LineInput.of(in))) {
      readEvents(json);
    } catch (IOException | JacksonException e) {
      throw new IllegalArgumentException("Cannot read " + name + ": " + explain(e), e);
    }
    sourcesWithEvents += history.size() > before ? 1 : 0;
    return this;
  }

  /** The history of everything that was read. */
  public History history() {
    refuseBoth(
        Trait.GROUP,
        Trait.NO_GROUP,
        "%s names a group and %s does not, so it is unclear who is owed the messages."
            + " Name the group on every consumer event, or on none.");
    String untimed = firstSeenAt.get(Trait.NO_TIME);
    if (untimed == null) {
      refuseBoth(
          Trait.INTEGER_TIME,
          Trait.INSTANT_TIME,
          "%s has an integer 't' and %s an instant, so their order is unclear."
              + " Use one clock throughout.");
      history.sortByTime();
    } else if (sourcesWithEvents > 1) {
      throw new IllegalArgumentException(
          untimed
              + " has no 't', so the order of events across files is unclear."
              + " Give every event a 't', or join the files in the right order.");
    }
    return history;
  }

  private void readEvents(JsonParser json) {
    LineParser parser = new LineParser(JSON, json, history);
    line = 0;
    try {
      while (json.nextToken() != null) {
        // A broken line often fails only on the next one, so the place where it began is kept.
        line = json.currentTokenLocation().getLineNr();
        parser.parse();
        add(parser);
        line = 0;
      }
    } catch (JacksonException | IllegalArgumentException e) {
      line = line > 0 ? line : json.currentLocation().getLineNr();
      throw new IllegalArgumentException(place() + ": " + explain(e), e);
    }
  }

  private void add(LineParser parser) {
    if (history.size() == MAX_EVENTS) {
      throw new IllegalArgumentException(
          "A history may have 500 million events. Split it by message");
    }
    history.add(parser.event);
    note(
        switch (parser.clock) {
          case NONE -> Trait.NO_TIME;
          case INTEGER -> Trait.INTEGER_TIME;
          case INSTANT -> Trait.INSTANT_TIME;
        });
    if (parser.event.kind.byConsumer()) {
      note(parser.namesGroup() ? Trait.GROUP : Trait.NO_GROUP);
    }
  }

  private void note(Trait trait) {
    if (!firstSeenAt.containsKey(trait)) {
      firstSeenAt.put(trait, place());
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void refuseBoth(Trait one, Trait other, String complaint) {
    if (firstSeenAt.containsKey(one) && firstSeenAt.containsKey(other)) {
      throw new IllegalArgumentException(
          complaint.formatted(firstSeenAt.get(one), firstSeenAt.get(other)));
    }
  }

  private String place() {
    return source + " line " + line;
  }

  private static String explain(Exception e) {
    String text;
    if (e instanceof JacksonIOException failure) {
      return explain(requireNonNull(failure.getCause()));
    } else if (e instanceof EOFException) {
      text = "The gzip data is cut short. Copy the file again";
    } else if (e instanceof UnexpectedEndOfInputException) {
      text = "The file ends in the middle of this line. Complete or remove it";
    } else if (e instanceof StreamConstraintsException) {
      text = "The line nests deeper than " + MAX_NESTING + " levels, or has a huge number or name";
    } else if (e instanceof JacksonException broken) {
      text = "Not valid JSON (" + broken.getOriginalMessage() + "). Write one JSON object a line";
    } else {
      text = String.valueOf(e.getMessage());
    }
    return text.endsWith("?") ? text : text + ".";
  }
}
