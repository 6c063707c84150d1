package dev.waybill.redis.common.connection;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Errors as they are worded by other versions than the one that the tests start. */
class RefusalTest {
  private static final String TRACE = " script: " + "0a".repeat(20) + ", on @user_script:7.";

  @Test
  void scriptsTraceIsLeftOutAndItsCauseIsKept() {
    String cause =
        "ERR ACL failure in script: User app has no permissions to run the 'llen' command";

    assertThat(new Refusal(cause + TRACE).explained())
        .isEqualTo(cause + ". Grant it to this user with ACL SETUSER.");
  }

  @Test
  void redis6IsToldFromHowItFailsOnAScript() {
    String text =
        "ERR Error compiling script (new function): user_script:1: unexpected symbol near '#'";

    assertThat(new Refusal(text).explained()).endsWith("Use Redis 7.0 or newer.");
  }

  @Test
  void messageThatAnUnknownCommandEchoesIsLeftOut() {
    String text = "ERR unknown command `SPUBLISH`, with args beginning with: `orders`, `private`, ";

    assertThat(new Refusal(text).explained())
        .isEqualTo("ERR unknown command `SPUBLISH`. Use Redis 7.0 or newer.");
  }

  @Test
  void oversizedMessageNamesBothLimits() {
    assertThat(new Refusal("ERR Protocol error: invalid bulk length").explained())
        .contains("proto-max-bulk-len", "max-message-size");
  }
}
