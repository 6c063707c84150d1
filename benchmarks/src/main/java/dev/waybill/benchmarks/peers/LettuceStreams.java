package dev.waybill.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.transport.Message;
import io.lettuce.core.Consumer;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An XADD for each message, XREADGROUP for a batch, and one XACK for that batch. */
final class LettuceStreams extends LettucePeer {
  private static final byte[] VALUE = "value".getBytes(UTF_8);
  private static final byte[] KEY = "key".getBytes(UTF_8);
  private static final XReadArgs READ = XReadArgs.Builder.count(BATCH).block(BLOCK);

  LettuceStreams(RedisBroker redis, int consumers, Sink sink) {
    super(redis, sink);
    redis.command("XGROUP", "CREATE", topic, topic, "0", "MKSTREAM");
    for (int i = 0; i < consumers; i++) {
      RedisCommands<byte[], byte[]> commands = connect().sync();
      Consumer<byte[]> consumer = Consumer.from(key, ("consumer-" + i).getBytes(UTF_8));
      loop(() -> consume(commands, consumer));
    }
  }

  @Override
  RedisFuture<?> queue(RedisAsyncCommands<byte[], byte[]> commands, List<Message> messages) {
    return each(messages, message -> commands.xadd(key, fields(message)));
  }

  @Override
  public boolean accumulates() {
    return true;
  }

  @SuppressWarnings("unchecked") // Lettuce takes generic varargs.
  private void consume(RedisCommands<byte[], byte[]> commands, Consumer<byte[]> consumer) {
    List<StreamMessage<byte[], byte[]>> entries =
        commands.xreadgroup(consumer, READ, StreamOffset.lastConsumed(key));
    if (!entries.isEmpty()) {
      entries.forEach(entry -> sink.handled(entry.getBody().values().iterator().next()));
      commands.xack(key, key, entries.stream().map(StreamMessage::getId).toArray(String[]::new));
      sink.acknowledged(entries.size());
    }
  }

  private static Object[] fields(Message message) {
    if (message.key() == null && message.headers().isEmpty()) {
      return new Object[] {VALUE, message.value()};
    }
    List<byte[]> fields = new ArrayList<>(List.of(VALUE, message.value()));
    if (message.key() != null) {
      Collections.addAll(fields, KEY, message.key());
    }
    message
        .headers()
        .forEach(
            header -> Collections.addAll(fields, header.name().getBytes(UTF_8), header.value()));
    return fields.toArray();
  }
}
