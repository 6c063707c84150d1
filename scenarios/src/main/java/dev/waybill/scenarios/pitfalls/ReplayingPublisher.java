package dev.waybill.scenarios.pitfalls;

import dev.waybill.redis.common.Envelope;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.client.Site;
import dev.waybill.transport.Message;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** RPUSH through Lettuce as it comes, which sends unanswered commands again after a reconnect. */
public final class ReplayingPublisher implements PublisherUnderTest {
  @Override
  public Function<Message, CompletableFuture<?>> create(Site site) {
    RedisAsyncCommands<String, byte[]> redis = PlainLettuce.connect(site).async();
    return message ->
        redis.rpush(site.topic(), Envelope.AUTO.encode(message)).toCompletableFuture();
  }
}
