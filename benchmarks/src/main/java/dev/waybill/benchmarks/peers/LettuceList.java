package dev.waybill.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.transport.Message;
import io.lettuce.core.LMoveArgs;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * One RPUSH for a batch, a script that moves a batch to a processing list, and LTRIM as the ack.
 * Keys and headers are not sent.
 */
final class LettuceList extends LettucePeer {
  private static final byte[] COUNT = Integer.toString(BATCH).getBytes(UTF_8);

  LettuceList(RedisBroker redis, int consumers, Sink sink) {
    super(redis, sink);
    for (int i = 0; i < consumers; i++) {
      RedisCommands<byte[], byte[]> commands = connect().sync();
      String move = commands.scriptLoad(script());
      byte[] processing = (topic + ":" + i).getBytes(UTF_8);
      loop(() -> consume(commands, move, processing));
    }
  }

  @Override
  RedisFuture<?> queue(RedisAsyncCommands<byte[], byte[]> commands, List<Message> messages) {
    return commands.rpush(key, messages.stream().map(Message::value).toArray(byte[][]::new));
  }

  private void consume(RedisCommands<byte[], byte[]> commands, String move, byte[] processing) {
    List<byte[]> values =
        commands.evalsha(move, ScriptOutputType.MULTI, new byte[][] {key, processing}, COUNT);
    if (values.isEmpty()) {
      byte[] first =
          commands.blmove(key, processing, LMoveArgs.Builder.leftRight(), BLOCK.toMillis() / 1e3);
      if (first == null) {
        return;
      }
      values = List.of(first);
    }
    values.forEach(sink::handled);
    commands.ltrim(processing, values.size(), -1);
    sink.acknowledged(values.size());
  }

  private static byte[] script() {
    try (InputStream in = requireNonNull(LettuceList.class.getResourceAsStream("move.lua"))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
