package dev.waybill.scenarios.pitfalls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.RedisHandledIds;
import dev.waybill.scenarios.client.HandlerUnderTest;
import dev.waybill.scenarios.client.Site;
import dev.waybill.transport.HandledIds;
import dev.waybill.transport.Handler;
import dev.waybill.transport.Header;
import dev.waybill.transport.IdempotentHandler;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.UUID;

/** The remedy for duplicates: the idempotent-consumer wrapper, on its Redis store. */
public final class Idempotent implements HandlerUnderTest {
  @Override
  public Handler create(Site site, Handler effect) {
    HandledIds store =
        site.closing(
            RedisHandledIds.open(site.url(), site.topic(), site.group(), Duration.ofHours(1)));
    return new IdempotentHandler(
        store, delivery -> UUID.nameUUIDFromBytes(identity(delivery.message())).toString(), effect);
  }

  /** The harness's messages have their id in the value, or under a template perhaps in a header. */
  private static byte[] identity(Message message) {
    return (message.text() + message.headers().stream().map(Header::text).toList()).getBytes(UTF_8);
  }
}
