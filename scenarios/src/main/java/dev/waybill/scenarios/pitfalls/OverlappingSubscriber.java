package dev.waybill.scenarios.pitfalls;

import dev.waybill.redis.common.Envelope;
import dev.waybill.scenarios.client.RawConsumer;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.client.Work;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Subscribes to a channel, and to a pattern that matches it too. */
public final class OverlappingSubscriber implements RawConsumer {
  @Override
  public Poll open(Site site, Work work) {
    BlockingQueue<byte[]> arrived = new LinkedBlockingQueue<>();
    StatefulRedisPubSubConnection<String, byte[]> connection =
        PlainLettuce.client(site).connectPubSub(PlainLettuce.CODEC);
    connection.addListener(
        new RedisPubSubAdapter<>() {
          @Override
          public void message(String channel, byte[] message) {
            arrived.add(message);
          }

          @Override
          public void message(String pattern, String channel, byte[] message) {
            arrived.add(message);
          }
        });
    connection.sync().subscribe(site.topic());
    connection.sync().psubscribe(site.topic() + "*");
    return () -> {
      byte[] message = arrived.poll(PlainLettuce.BLOCK.toMillis(), TimeUnit.MILLISECONDS);
      if (message != null) {
        work.receiveAndHandle(List.of(Envelope.AUTO.decode(message)));
      }
      return message != null;
    };
  }
}
