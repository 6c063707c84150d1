package dev.waybill.ledger.history;

import static dev.waybill.ledger.Histories.events;
import static dev.waybill.ledger.Histories.history;
import static dev.waybill.ledger.Histories.read;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.check.Checker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesReaderTest {
  private static final String SEND = "{\"event\": \"send\", \"id\": \"é\"}";
  private static final String HANDLED = "{\"id\": \"é\", \"event\": \"handled\"}";

  @Test
  void fileReadsTheSameHoweverItWasSaved() throws IOException {
    String windows = "\ufeff" + SEND + "\r\n\r\n \t\r\n" + HANDLED;

    for (byte[] bytes :
        List.of(windows.getBytes(UTF_8), windows.getBytes(UTF_16LE), gzip(windows))) {
      assertThat(events(read(bytes))).containsExactly("send é", "handled é");
    }
  }

  @Test
  void concatenatedGzipFromASlowPipeIsReadToItsEnd() throws IOException {
    InputStream pipe =
        new SequenceInputStream(
            new ByteArrayInputStream(gzip(SEND + "\n")), new ByteArrayInputStream(gzip(HANDLED)));

    assertThat(events(new JsonLinesReader().read("pipe", pipe).history())).hasSize(2);
  }

  @Test
  void truncatedGzipIsRefused() throws IOException {
    byte[] whole = gzip(SEND + "\n");

    assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 4)))
        .hasMessageContaining("cut short");
  }

  @Test
  void unknownFieldsAndThoseOfOtherEventsAreIgnored() {
    assertThat(
            events(
                read(
                    "{\"extra\": {\"id\": [1, {\"event\": 2}]}, \"name\": {}, \"group\": 1.5, \"event\": \"send\", \"id\": 7}")))
        .containsExactly("send 7");
  }

  @Test
  void integerEqualsOnlyItsPlainSpelling() {
    String handlings =
        Stream.of(
                "7",
                "\"7\"",
                "\"07\"",
                "\"+7\"",
                "\"-\"",
                "0",
                "\"-0\"",
                "-7",
                "\"-7\"",
                "18446744073709551623",
                "\"18446744073709551623\"")
            .map(id -> "{\"event\": \"handled\", \"id\": " + id + "}\n")
            .collect(joining());

    assertThat(Checker.check(read(handlings)).counts().duplicates()).isEqualTo(3);
  }

  @Test
  void timeOrdersEventsOnlyWhenEveryOneHasIt() {
    assertThat(events(history("send 1 t=9; send 2 t=-1; send 3 t=9; send 4 t=2")))
        .containsExactly("send 2", "send 4", "send 1", "send 3");
    assertThat(events(history("send 1 t=9; send 2; send 3 t=1")))
        .containsExactly("send 1", "send 2", "send 3");
  }

  @Test
  void instantsCompareAcrossZonesAndPrecisions() {
    History history =
        history(
            """
            send 5 t=2027-01-01T00:00:01Z; send 3 t=2027-01-01T00:00:00.5Z; send 2 t=2027-01-01T00:00:00.499999999Z;
            send 1 t=2027-01-01T00:00:00Z; send 0 t=2027-01-01T00:00:00.9+01:00; send 4 t=2027-01-01T01:00:00.51+01:00""");

    assertThat(events(history)).hasSize(6).isSorted();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-01 00:00:01.5Z",
        "2027-01-01T01:30:01.5+0130",
        "2027-01-01 01:30:01.500+01:30",
        "2026-12-31T23:00:01.5-01"
      })
  void instantsAreReadAsLoggersWriteThem(String instant) {
    assertThat(new Instants().epochNanos(instant)).isEqualTo(1_798_761_601_500_000_000L);
  }

  @Test
  void filesAreMergedByTimeAndRefusedWithoutIt() {
    assertThat(
            events(
                two(
                    "{\"event\":\"handled\",\"id\":1,\"t\":2}",
                    "{\"event\":\"send\",\"id\":1,\"t\":1}")))
        .containsExactly("send 1", "handled 1");
    assertThat(events(two(SEND, ""))).hasSize(1);
    assertThatThrownBy(() -> two("{\"event\":\"send\",\"id\":1,\"t\":1}", "\n" + HANDLED))
        .hasMessageStartingWith("b line 2 has no 't'");
  }

  @Test
  void ambiguousGroupsAndClocksAreRefused() {
    assertThatThrownBy(() -> history("subscribed group=a; send 1; handled 1"))
        .hasMessageStartingWith("log line 1 names a group and log line 3 does not");
    assertThatThrownBy(() -> history("send 1 t=1; send 2 t=2027-01-01T00:00:00Z"))
        .hasMessageContaining("one clock");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"event": "handeld", "id": 1}                      | Unknown event 'handeld'. Did you mean 'handled'?
          {"event": "handled"}                               | 'id' is missing
          {"event": "handled", "id": null}                   | 'id' is missing
          {"id": 1}                                          | 'event' is missing
          {"event": "fault"}                                 | 'name' is missing
          {"event": "send", "id": 1.5}                       | 'id' must be a string or an integer
          {"event": "send", "id": 1, "key": ["a"]}           | 'key' must be a string or an integer
          {"event": "send", "id": 1, "id": 2}                | 'id' stands twice
          {"event": "send", "id": 1, "t": 1.5}               | integer nanoseconds
          {"event": "send", "id": 1, "t": "2027-01-01T00:00"} | Cannot read the time
          {"event": "send", "id": 1, "t": ""}                | Cannot read the time
          {"event": "send", "id": 1,                         | Not valid JSON
          {"event": "send", "id": "1                         | Not valid JSON
          Started in 2 s                                     | Not valid JSON
          [1]                                                | not a history
          """)
  void brokenLineIsNamedByNumber(String line, String complaint) {
    assertThatThrownBy(() -> read(SEND + "\r\n\r\n" + line + "\r\n" + HANDLED))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("log line 3: ")
        .hasMessageContaining(complaint);
  }

  @Test
  void lineCutOffByACrashIsNamed() {
    assertThatThrownBy(() -> read(SEND + "\n{\"event\": \"han"))
        .hasMessageContaining("line 2: The file ends in the middle");
  }

  @Test
  void limitsRefuseOnlyWhatIsPastThem() {
    String padded = "{\"event\":\"send\",\"id\":1,\"pad\":\"";
    String longest = padded + "x".repeat(LineInput.MAX_LINE_BYTES - padded.length() - 2) + "\"}";

    assertThat(events(read(longest + "\n" + longest))).hasSize(2);
    assertThatThrownBy(() -> read(SEND + "\n " + longest))
        .hasMessageContaining("line 2: The line is longer than 1 MiB");
    assertThatThrownBy(() -> read("{\"deep\":" + "[".repeat(101)))
        .hasMessageContaining("deeper than 100");
  }

  private static History two(String a, String b) {
    return new JsonLinesReader()
        .read("a", new ByteArrayInputStream(a.getBytes(UTF_8)))
        .read("b", new ByteArrayInputStream(b.getBytes(UTF_8)))
        .history();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
