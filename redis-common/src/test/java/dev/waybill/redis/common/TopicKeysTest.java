package dev.waybill.redis.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.cluster.SlotHash;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicKeysTest {
  @ParameterizedTest
  @ValueSource(strings = {"orders", "zürich", "{a}b", "a{b}", "a{}b", "a{b", "a}b", "}{", "{}{a}"})
  void keyHoldsItsTopicsNameAndSharesItsSlot(String topic) {
    String key = TopicKeys.prefix(topic) + "reader:{group}";

    assertThat(key).contains(topic);
    assertThat(SlotHash.getSlot(key.getBytes(UTF_8)))
        .isEqualTo(SlotHash.getSlot(topic.getBytes(UTF_8)));
  }

  @Test
  void prefixStartsWithAnOrdinaryName() {
    assertThat(TopicKeys.prefix("orders")).isEqualTo("orders:waybill:{orders}:");
  }
}
