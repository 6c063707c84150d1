package dev.waybill.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.history.History;
import dev.waybill.ledger.history.JsonLinesReader;
import dev.waybill.ledger.history.JsonLinesWriter;
import dev.waybill.ledger.history.RecordedHistory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Histories for tests, written as "send 1 key=a; confirmed 1; handled 1 group=billing". */
public final class Histories {
  private Histories() {}

  public static History history(String events) {
    return read(Stream.of(events.split(";")).map(Histories::line).collect(joining("\n")));
  }

  public static History read(String jsonLines) {
    return read(jsonLines.getBytes(UTF_8));
  }

  public static History read(byte[] bytes) {
    return new JsonLinesReader().read("log", new ByteArrayInputStream(bytes)).history();
  }

  public static String export(RecordedHistory history) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonLinesWriter.write(history, out);
    return out.toString(UTF_8);
  }

  /** Each event as "kind id". */
  public static List<String> events(History history) {
    List<String> events = new ArrayList<>();
    history.replay(
        event ->
            events.add(
                event.kind().label()
                    + (event.kind().hasId() ? " " + history.label(event.id()) : "")));
    return events;
  }

  /** The field "s" is the time in seconds. */
  private static String line(String event) {
    List<String> words = List.of(event.strip().split(" "));
    return Stream.concat(Stream.of("event=" + words.get(0)), words.stream().skip(1))
        .map(word -> word.contains("=") ? word : "id=" + word)
        .map(
            word ->
                word.startsWith("s=")
                    ? "t=" + Math.round(Double.parseDouble(word.substring(2)) * 1e9)
                    : word)
        .map(word -> "\"" + word.replace("=", "\": \"") + "\"")
        .collect(joining(", ", "{", "}"));
  }
}
