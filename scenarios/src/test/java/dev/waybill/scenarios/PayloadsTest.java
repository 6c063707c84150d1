package dev.waybill.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.scenarios.client.Payloads;
import dev.waybill.scenarios.plan.TemplateFile;
import dev.waybill.transport.Message;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PayloadsTest {
  private static Payloads template(String json, int size) {
    return new Payloads(1, size, 0, TemplateFile.parse("It", json, true));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 100, 5000})
  void aMessageOfAnySizeIsKnownAgainAndAChangedByteIsNoticed(int size) {
    Payloads payloads = new Payloads(7, size, 8, Map.of());
    Message message = payloads.message(123);

    assertThat(payloads.claimedId(message)).isEqualTo(123);
    assertThat(payloads.isIntact(message, 123)).isTrue();
    message.value()[message.value().length - 1] ^= 1;
    assertThat(payloads.isIntact(message, 123)).isFalse();
  }

  @Test
  void anotherNumberInATemplateIsNotTakenForTheId() {
    Payloads flat = template("{\"version\": \"1\", \"id\": \"{{id}}\"}", 100);
    Payloads nested =
        template(
            "{\"payload\": {\"a\": {\"a-long-field-name\": 5}, \"b\": {\"a-long-field-name\": {{id}}}}}",
            100);

    assertThat(flat.claimedId(flat.message(42))).isEqualTo(42);
    assertThat(nested.claimedId(nested.message(42))).isEqualTo(42);
    assertThat(flat.idInAnyField(flat.message(42).withHeader("attempts", "5"))).isEqualTo(42);
    assertThat(
            flat.idInAnyField(
                Message.of(new byte[0]).withHeader("was", "42").withHeader("attempts", "5")))
        .isEqualTo(-1);
  }

  @Test
  void aTemplateReportsItsRealSizeAndIsPaddedOnlyWhereThatIsHarmless() {
    Payloads json = template("{\"payload\": {\"n\": {{id}}}}", 8192);

    assertThat(json.size()).isEqualTo(8192);
    assertThat(json.message(7).header("payload").orElseThrow().text().strip())
        .isEqualTo("{\"n\":7}");
    assertThat(template("order {{id}}", 8192).size()).isEqualTo("order 1".length());
  }
}
