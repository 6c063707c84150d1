package dev.waybill.benchmarks.peers;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.transport.Message;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.List;

/** PUBLISH, and a listener that runs on Lettuce's event loop. Keys and headers are not sent. */
final class LettucePubSub extends LettucePeer {
  LettucePubSub(RedisBroker redis, Sink sink) {
    super(redis, sink);
    StatefulRedisPubSubConnection<byte[], byte[]> subscriber =
        client.connectPubSub(ByteArrayCodec.INSTANCE);
    subscriber.addListener(
        new RedisPubSubAdapter<byte[], byte[]>() {
          @Override
          public void message(byte[] channel, byte[] value) {
            consumed(value);
          }
        });
    subscriber.sync().subscribe(key);
  }

  @Override
  RedisFuture<?> queue(RedisAsyncCommands<byte[], byte[]> commands, List<Message> messages) {
    return each(messages, message -> commands.publish(key, message.value()));
  }
}
