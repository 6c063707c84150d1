package dev.waybill.ledger.history;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** Writes a recorded history as JSON Lines, with {@code t} in nanoseconds since its first event. */
public final class JsonLinesWriter {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .rootValueSeparator("")
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private final RecordedHistory history;
  private final JsonGenerator json;
  private @Nullable Long startNanos;

  private JsonLinesWriter(RecordedHistory history, JsonGenerator json) {
    this.history = history;
    this.json = json;
  }

  /** Writes every event in UTF-8, and leaves the stream open. */
  public static void write(RecordedHistory history, OutputStream out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      history.replay(new JsonLinesWriter(history, json)::write);
    } catch (JacksonIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private void write(Event event) {
    if (startNanos == null) {
      startNanos = event.timeNanos;
    }
    json.writeStartObject();
    json.writeNumberProperty("t", event.timeNanos - startNanos);
    json.writeStringProperty("event", event.kind.label());
    if (event.kind.hasId()) {
      json.writeNumberProperty("id", history.recordedId(event.id));
    }
    if (event.key != Event.NO_KEY) {
      json.writeNumberProperty("key", event.key);
    }
    if (event.kind == EventKind.SEND) {
      json.writeNumberProperty("due", event.dueNanos - startNanos);
    }
    if (event.kind.byConsumer()) {
      json.writeStringProperty("group", event.actor.group());
    }
    if (event.kind.byFault()) {
      json.writeStringProperty("name", event.actor.name());
    } else if (!event.actor.name().isEmpty()) {
      json.writeStringProperty(
          event.kind.byProducer() ? "producer" : "consumer", event.actor.name());
    }
    if (event.redelivered) {
      json.writeBooleanProperty("redelivered", true);
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
