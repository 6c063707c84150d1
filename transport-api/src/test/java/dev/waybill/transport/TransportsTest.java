package dev.waybill.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.Sizes;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TransportsTest {
  private final ScriptedAdapter scripted = new ScriptedAdapter();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "localhost:6379 | does not start with a scheme",
        "redis://:hunter2@host | use one of: memory://",
        "memory://:hunter2@host:99999 | port is not from 1 to 65535",
        "memory://user:hunter2 | not HOST or HOST:PORT",
        "memory://user:12/hunter2@host | an @ after a /",
        "memory://user:12?hunter2@host | an @ after a ?",
        "memory://:hunter2%@host | a % without two hex digits",
        "memory://u:hunter2@host:1?max-len=5 | Unknown setting 'max-len' in memory://u:***@host:1. Did you mean 'maxlen'?",
        "memory://hunter2@host?batch=0 | '0' is not a whole number from 1 to 1000000",
        "memory://user:12?hunter2=x@host | an @ after a ?",
        "memory://?batch | Write batch=VALUE",
        "memory://?lease=30 | '30' is not a duration such as 500ms",
        "memory://?lease=9999999999999999999d | too large",
        "memory://?window-size=1MB | '1MB' is not a size such as"
      })
  void badUrlIsRefusedWithItsCauseAndWithoutItsPassword(String url, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Transports.open(url))
        .withMessageContaining(cause)
        .withMessageNotContaining("hunter2");
  }

  @Test
  void urlIsTakenApart() {
    TransportUrl url =
        TransportUrl.parse(
            " X://me:p@ss+%2F:w@a_b:1,[::1]:2,c/3?batch=1&batch=2&topic.a%26b=c+d@e\n", scripted);

    assertThat(url.user()).hasValue("me");
    assertThat(url.password()).hasValue("p@ss+/:w");
    assertThat(url).hasToString("x://me:***@a_b:1,[::1]:2,c/3");
    assertThat(url.get(CommonSettings.BATCH)).isEqualTo(2);
    assertThat(url.brokerTopic("a&b")).isEqualTo("c+d@e");
  }

  @Test
  void effectiveSettingsHaveTheProvidersDefaultsAndNoSecrets() {
    assertThat(scripted.open("pin=1234&ssl.key.password=hunter2&linger.ms=1").settings())
        .containsAllEntriesOf(
            Map.of("batch", "50", "pin", "***", "ssl.key.password", "***", "linger.ms", "1"))
        .doesNotContainKey("max-deliveries");
  }

  @ParameterizedTest
  @CsvSource({
    "requirepass,true",
    "masterauth,true",
    "sasl.jaas.config,true",
    "ssl.keystore.key,true",
    "schema.user.info,true",
    "password-env,false",
    "linger.ms,false"
  })
  void namesOfRedisAndKafkaSecretsAreKnownByTheirSound(String name, boolean secret) {
    assertThat(Setting.soundsSecret(name)).isEqualTo(secret);
  }

  @Test
  void missingGuaranteeIsNamedWithItsRemedy() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                Transports.open(
                    scripted, "scripted://host", Guarantee.SHARED, Guarantee.REPLICATED))
        .withMessage(
            "The application needs REPLICATED (a publish is confirmed only once replicas have it), which scripted://host does not give. Use wait=1.");
  }

  @Test
  void concurrencyGivesUpTheOrderOfMessagesWithNoKey() {
    assertThat(Transports.guarantees("memory://").all()).contains(Guarantee.KEYLESS_ORDER);
    assertThat(Transports.guarantees("memory://?concurrency=2").all())
        .contains(Guarantee.KEY_ORDER)
        .doesNotContain(Guarantee.KEYLESS_ORDER);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Transports.open("memory://?concurrency=2", Guarantee.KEYLESS_ORDER))
        .withMessageContaining("Use concurrency=1");
  }

  @Test
  void forbiddenTopicIsRefusedUnlessItIsMapped() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scripted.open("").publisher("a:b"))
        .withMessageContainingAll("it has a colon", "topic.a:b=OTHER");
    assertThatCode(() -> scripted.open("topic.a:b=ab").publisher("a:b.dead"))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({"500ms, 500ms", "1.5s, 1500ms", "120s, 2m", "0, 0ms", "48H, 2d"})
  void durationsAreWrittenInTheLargestExactUnit(String typed, String written) {
    assertThat(Durations.format(Durations.parse(typed))).isEqualTo(written);
  }

  @ParameterizedTest
  @CsvSource({"100, 100", "16KiB, 16KiB", "1024 kib, 1MiB", "1025B, 1025"})
  void sizesAreWrittenInTheLargestExactUnit(String typed, String written) {
    assertThat(Sizes.format(Sizes.parse(typed))).isEqualTo(written);
  }
}
