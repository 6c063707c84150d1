package dev.waybill.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Fields;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
  private static final byte[] BINARY = {(byte) 0xff, (byte) 0xfe, 0};

  @AutoClose private final Workload work = new Workload();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "-",
      value = {
        "-                | -       | -    | {\"id\":\"7\",\"payload\":\"{\\\"o\\\":{\\\"n\\\":1.10}}\"} | ''",
        "id               | -       | 7    | {\"id\":\"7\",\"payload\":\"{\\\"o\\\":{\\\"n\\\":1.10}}\"} | ''",
        "id               | payload | 7    | {\"o\":{\"n\":1.10}}                                        | ''",
        "payload#/o/n     | payload | 1.10 | {\"o\":{\"n\":1.10}}                                        | id",
        "payload#/o/n     | id      | 1.10 | 7                                                           | payload",
        "id               | id      | 7    | 7                                                           | payload",
      })
  void flagsChooseKeyValueAndHeadersAndCanBeUndone(
      String keyField, String valueField, String key, String value, String headers) {
    Mapping mapping = new Mapping(Optional.ofNullable(keyField), Optional.ofNullable(valueField));
    Entry entry = entry("id", "7", "payload", "{\"o\":{\"n\":1.10}}");

    Message message = mapping.apply(entry, false);

    assertThat(message.keyText()).isEqualTo(Optional.ofNullable(key));
    assertThat(message.text()).isEqualTo(value);
    assertThat(message.headers().stream().map(Header::name).collect(joining(",")))
        .isEqualTo(headers);
    assertThat(mapping.reverse(message, true).all())
        .containsExactlyInAnyOrderElementsOf(Fields.of(entry.stored().fields()).all());
  }

  @Test
  void bytesThatAreNotTextAndRepeatedNamesSurvive() {
    Mapping mapping = new Mapping(Optional.empty(), Optional.empty());
    Entry entry = entry("raw", BINARY, BINARY, "é\n", "tag", "a", "tag", BINARY, "base64:x", "");

    Message message = mapping.apply(entry, false);

    assertThat(message.text())
        .isEqualTo(
            """
        {"raw":{"base64":"//4A"},"base64://4A":"é\\n","tag":{"repeated":["a",{"base64":"//4A"}]},"base64:YmFzZTY0Ong=":""}""");
    assertThat(mapping.reverse(message, true).alternating())
        .containsExactlyElementsOf(entry.stored().fields());
  }

  @Test
  void nameThatIsNotTextSurvivesBesideAValue() {
    Message message =
        new Mapping(Optional.empty(), Optional.empty())
            .apply(entry("value", "v", BINARY, "x"), false);

    assertThat(message).isEqualTo(Message.of("v".getBytes(UTF_8)).withHeader("base64://4A", "x"));
  }

  @Test
  void kafkasOwnJsonComesBackAsFieldsAndAnythingElseAsAValue() {
    Mapping mapping = new Mapping(Optional.of("id"), Optional.empty());

    assertThat(
            mapping
                .reverse(Message.of("7", "{\"n\": 1.50, \"items\": [1, {\"a\": 2}]}"), true)
                .all())
        .containsExactly(
            Header.of("n", "1.50"), Header.of("items", "[1, {\"a\": 2}]"), Header.of("id", "7"));
    assertThat(mapping.reverse(Message.of("7", "{\"n\": 1} and more"), true).all())
        .containsExactly(Header.of("value", "{\"n\": 1} and more"), Header.of("id", "7"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"other\":1}", "{\"id\":null}", "{\"id\":{}}", "not JSON", ""})
  void pointerThatFindsNoScalarIsNoKey(String payload) {
    Entry entry = entry("payload", payload);

    assertThatThrownBy(
            () -> new Mapping(Optional.of("payload#/id"), Optional.empty()).apply(entry, false))
        .isInstanceOf(UnfitEntryException.class);
  }

  private Entry entry(Object... fields) {
    work.redis("XADD", work.topic, "1-0", Arrays.asList(fields));
    StreamEntry stored = StreamEntry.ofRange(work.redis("XRANGE", work.topic, "-", "+")).get(0);
    return new Entry("test", stored.id(), 1, stored.message(), stored, false);
  }
}
