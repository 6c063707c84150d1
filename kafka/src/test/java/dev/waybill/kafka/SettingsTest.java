package dev.waybill.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.process.Port;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static final String URL = "kafka://localhost:9092?";

  @ParameterizedTest
  @CsvSource({
    "batch=5,                                         true,  false, true",
    "keyless=ordered,                                 true,  true,  true",
    "acks=1,                                          true,  false, false",
    "max.in.flight.requests.per.connection=5,         true,  false, true",
    "max.in.flight.requests.per.connection=5&acks=1&keyless=ordered,  false, false, false",
    "max.in.flight.requests.per.connection=5&enable.idempotence=false, false, false, true",
    "partitioner.ignore.keys=true,                    false, false, true",
  })
  void guaranteesFollowTheProperties(
      String settings, boolean keyOrder, boolean keylessOrder, boolean replicated) {
    Guarantees declared = Transports.guarantees(URL + settings);

    assertThat(
            Stream.of(Guarantee.KEY_ORDER, Guarantee.KEYLESS_ORDER, Guarantee.REPLICATED)
                .map(declared::has))
        .containsExactly(keyOrder, keylessOrder, replicated);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "linger.mss=5                 | Did you mean 'linger.ms'?",
        "linger.ms=soon               | Bad setting 'linger.ms'",
        "acks=2                       | Bad setting 'acks'",
        "bacth=1                      | Did you mean 'batch'?",
        "enable.auto.commit=true      | only after handling",
        "group.id=billing             | named by each subscription",
        "properties=/no/such/file     | there is no such file",
        "password-env=WAYBILL_NOT_SET | WAYBILL_NOT_SET is not set",
      })
  void badSettingIsRefusedBeforeConnecting(String settings, String words) {
    assertThatThrownBy(() -> Transports.guarantees(URL + settings))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"acks=1\nlinger.ms=7\n", "\uFEFFacks=1\r\n\r\n# a note\r\nlinger.ms : 7"})
  void fileGivesPropertiesAndTheUrlWins(String text, @TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("client.properties"),
            "%s\nclient.id=file\nbootstrap.servers=other:1\nenable.auto.commit=true\nplugin.option=x"
                .formatted(text));

    ClientProperties properties = ClientProperties.of(URL + "client.id=url&properties=" + file);

    assertThat(properties.producer())
        .containsAllEntriesOf(
            Map.of(
                "acks",
                "1",
                "linger.ms",
                "7",
                "client.id",
                "url",
                "bootstrap.servers",
                "localhost:9092",
                "plugin.option",
                "x"));
    assertThat(properties.consumer()).containsEntry("enable.auto.commit", false);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1, 1048576",
    "'', 100, 131072",
    "'', 10000, 16384",
    "window-size=64MiB, 100, 524288",
    "buffer.memory=524288, 2, 262144",
    "batch.size=500, 100, 500"
  })
  void aBatchForEachPartitionFitsTheWindow(String settings, int partitions, int bytes) {
    assertThat(ClientProperties.of(URL + settings).batchBytes(partitions)).isEqualTo(bytes);
  }

  @Test
  void malformedLoginIsNotQuoted() {
    assertThatThrownBy(
            () ->
                Transports.open(
                    URL
                        + "security.protocol=SASL_PLAINTEXT&sasl.jaas.config=Module%20required%20hunter2;"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("sasl.jaas.config")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void serverThatIsNotThereIsNamed() {
    try (Port closed = Port.reserve()) {
      assertThatThrownBy(
              () -> Transports.open("kafka://127.0.0.1:" + closed.number() + "?timeout=300ms"))
          .isInstanceOf(TransportException.class)
          .hasMessageContaining("127.0.0.1:" + closed.number());
    }
  }

  @Test
  void otherClientsCommitMetadataSaysNothing() {
    assertThat(
            Stream.of("waybill/1 handed-out=3", "", "waybill/2 handed-out=3")
                .map(note -> CommitNote.handedOut(new OffsetAndMetadata(1, note))))
        .containsExactly(3, 0, 0);
  }
}
