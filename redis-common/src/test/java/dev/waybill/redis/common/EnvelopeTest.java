package dev.waybill.redis.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
  private static final byte[] VERSION_1 =
      HexFormat.of()
          .parseHex(
              "f7574201"
                  + "000000016b"
                  + "00000001"
                  + "0000000168"
                  + "0000000178"
                  + "000000026869");
  private static final Message SAMPLE = Message.of("k", "hi").withHeader("h", "x");

  @Test
  void version1IsTheseBytes() {
    assertThat(Envelope.AUTO.encode(SAMPLE)).isEqualTo(VERSION_1);
    assertThat(Envelope.AUTO.decode(VERSION_1)).isEqualTo(SAMPLE);
  }

  @Test
  void messageWithNoKeyOrHeaderIsItsBareValue() {
    assertThat(Envelope.AUTO.encode(Message.of(null, "hi"))).asString(UTF_8).isEqualTo("hi");
  }

  @Test
  void valueThatLooksLikeAnEnvelopeSurvives() {
    Message message = Message.of(VERSION_1);

    assertThat(Envelope.AUTO.decode(Envelope.AUTO.encode(message))).isEqualTo(message);
  }

  @Test
  void noneNeitherWrapsNorUnwraps() {
    assertThat(Envelope.NONE.encode(SAMPLE)).isEqualTo(SAMPLE.value());
    assertThat(Envelope.NONE.decode(VERSION_1)).isEqualTo(Message.of(VERSION_1));
  }

  @Test
  void newerVersionArrivesRaw() {
    byte[] newer = VERSION_1.clone();
    newer[3] = 2;

    assertThat(Envelope.AUTO.decode(newer)).isEqualTo(Message.of(newer));
  }

  @Test
  void envelopeThatIsCutShortOrRunsOnArrivesRaw() {
    for (int length = 0; length < VERSION_1.length + 3; length++) {
      if (length != VERSION_1.length) {
        byte[] damaged = Arrays.copyOf(VERSION_1, length);
        assertThat(Envelope.AUTO.decode(damaged)).isEqualTo(Message.of(damaged));
      }
    }
  }

  @Test
  void damageToAnyByteLosesNothing() {
    for (int at = 0; at < VERSION_1.length; at++) {
      for (int value = 0; value < 256; value++) {
        byte[] damaged = VERSION_1.clone();
        damaged[at] = (byte) value;
        Message message = Envelope.AUTO.decode(damaged);
        byte[] kept = message.key() == null ? message.value() : Envelope.AUTO.encode(message);
        assertThat(kept).as("byte %d set to %d", at, value).isEqualTo(damaged);
      }
    }
  }

  @Test
  void anyMessageSurvives() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      List<Header> headers =
          Stream.generate(() -> new Header("é".repeat(random.nextInt(3)), bytes(random)))
              .limit(random.nextInt(3))
              .toList();
      Message message =
          Message.of(random.nextBoolean() ? null : bytes(random), bytes(random), headers);

      assertThat(Envelope.AUTO.decode(Envelope.AUTO.encode(message))).isEqualTo(message);
    }
  }

  private static byte[] bytes(Random random) {
    return Arrays.copyOf(VERSION_1, random.nextInt(8));
  }
}
