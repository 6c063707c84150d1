package dev.waybill.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.transport.Message;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Lettuce pipelined by hand: a batch to a flush, and the next is built while one is in flight. */
abstract class LettucePeer extends Peer {
  final byte[] key = topic.getBytes(UTF_8);
  final RedisClient client;
  final StatefulRedisConnection<byte[], byte[]> publishing;

  private final List<Message> batch = new ArrayList<>();
  private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(true);

  LettucePeer(RedisBroker redis, Sink sink) {
    super(sink);
    client = RedisClient.create("redis://" + redis.address());
    publishing = connect();
    publishing.setAutoFlushCommands(false);
    onClose(() -> redis.command("FLUSHALL"));
    onClose(client::shutdown);
  }

  /** Queues the commands for a batch, and returns the last one's reply. */
  abstract RedisFuture<?> queue(
      RedisAsyncCommands<byte[], byte[]> commands, List<Message> messages);

  final StatefulRedisConnection<byte[], byte[]> connect() {
    return client.connect(ByteArrayCodec.INSTANCE);
  }

  /** Queues one command for each message, and returns the last one's reply. */
  static RedisFuture<?> each(List<Message> messages, Function<Message, RedisFuture<?>> command) {
    RedisFuture<?> last = null;
    for (Message message : messages) {
      last = command.apply(message);
    }
    return requireNonNull(last);
  }

  @Override
  public final void publish(Message message) {
    batch.add(message);
    if (batch.size() == BATCH) {
      pause();
    }
  }

  @Override
  public final void pause() {
    if (!batch.isEmpty()) {
      CompletableFuture<?> previous = inFlight;
      inFlight = queue(publishing.async(), batch).toCompletableFuture();
      publishing.flushCommands();
      batch.clear();
      previous.join();
    }
  }

  @Override
  public final void flush() {
    pause();
    inFlight.join();
  }

  @Override
  public boolean accumulates() {
    return false;
  }
}
