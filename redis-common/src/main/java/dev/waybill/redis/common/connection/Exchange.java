package dev.waybill.redis.common.connection;

import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.protocol.ProtocolKeyword;
import io.lettuce.core.protocol.RedisCommand;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A whole {@link Request} in the shape of one Lettuce command, which is completed once for each
 * reply. That spares a command, an argument list, an output and a future for every message.
 *
 * <p>Only the I/O thread touches it.
 */
final class Exchange implements RedisCommand<byte[], byte[], Void> {
  private final Link link;
  private final Request request;
  private final ReplyOutput output;
  private final CompletableFuture<Replies> outcome;
  private int answered;

  Exchange(Link link, Request request, CompletableFuture<Replies> outcome) {
    this.link = link;
    this.request = request;
    this.output = new ReplyOutput(request.replies());
    this.outcome = outcome;
  }

  Duration blockTime() {
    return request.blockTime();
  }

  void fail(Throwable why) {
    outcome.complete(new Replies(output.replies(), answered, true, why));
  }

  @Override
  public void encode(ByteBuf buffer) {
    request.writeTo(buffer);
  }

  @Override
  public void complete() {
    if (!isDone() && ++answered == request.replies()) {
      link.answered(this, output.blamesTheNode());
      outcome.complete(new Replies(output.replies(), answered, true, null));
    }
  }

  @Override
  public boolean completeExceptionally(Throwable cause) {
    // Lettuce drops only the oldest command on an error, so later replies would be mismatched.
    link.broke(cause);
    return true;
  }

  @Override
  public void cancel() {
    link.broke(null);
  }

  @Override
  public boolean isDone() {
    return outcome.isDone();
  }

  @Override
  public boolean isCancelled() {
    return false;
  }

  @Override
  public CommandOutput<byte[], byte[], Void> getOutput() {
    return output;
  }

  @Override
  public void setOutput(CommandOutput<byte[], byte[], Void> other) {
    throw new UnsupportedOperationException("An exchange keeps its own output.");
  }

  @Override
  public @Nullable CommandArgs<byte[], byte[]> getArgs() {
    return null;
  }

  /** Lettuce only logs the type, and a request has no single one. */
  @Override
  public ProtocolKeyword getType() {
    return CommandType.COMMAND;
  }
}
