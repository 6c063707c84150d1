package dev.waybill.redis.common.connection;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Durations;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.push.PushListener;
import io.lettuce.core.protocol.CommandHandler;
import io.lettuce.core.protocol.RedisCommand;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One connection to one node. It never reconnects and never resends: when it breaks or falls silent
 * it fails what is unanswered and stays closed. Any thread may use it.
 */
public final class Link implements AutoCloseable {
  private static final int CHECKS_PER_TIMEOUT = 8;

  private final Node node;
  private final StatefulRedisConnection<byte[], byte[]> connection;
  private final Channel channel;
  private final Queue<RedisCommand<?, ?, ?>> dueReplies;
  private final Duration timeout;
  private final CompletableFuture<TransportException> ended = new CompletableFuture<>();
  private volatile boolean misdirected;
  private volatile boolean reading = true;
  private volatile Runnable onFault = () -> {};

  // These belong to the I/O thread.
  private final Queue<Exchange> unanswered = new ArrayDeque<>();
  private @Nullable Future<?> silenceCheck;
  private int silentChecks;

  Link(
      Node node,
      StatefulRedisConnection<byte[], byte[]> connection,
      Channel channel,
      CommandHandler commands,
      Duration timeout) {
    this.node = node;
    this.connection = connection;
    this.channel = channel;
    this.dueReplies = commands.getStack();
    this.timeout = timeout;
    channel.eventLoop().execute(this::watch);
  }

  /** Whether it is worth sending more here. */
  public boolean isOpen() {
    return !misdirected && !ended.isDone();
  }

  /** Completes with the reason once the link is closed, for whatever cause. */
  public CompletableFuture<TransportException> ended() {
    return ended;
  }

  /**
   * Sends a request, after all that this thread sent before. The future never fails, and completes
   * on the I/O thread once all is answered or the link is closed.
   */
  public CompletableFuture<Replies> send(Request request) {
    CompletableFuture<Replies> outcome = new CompletableFuture<>();
    if (!onIoThread(() -> write(request, outcome))) {
      outcome.complete(Replies.neverSent(request, closedByUs()));
    }
    return outcome;
  }

  /** Hands pushed messages to a listener, on the I/O thread. */
  public void onPush(PushListener listener) {
    connection.addListener(listener);
  }

  /** Stops or resumes reading the socket. A link that is not read is never taken for silent. */
  public void setReading(boolean wanted) {
    reading = wanted;
    onIoThread(this::applyReading);
  }

  @Override
  public void close() {
    onIoThread(() -> end(closedByUs()));
  }

  Node node() {
    return node;
  }

  /** Runs an action before anyone can learn that the node failed or was the wrong one. */
  void onFault(Runnable action) {
    onFault = action;
  }

  /** Fails what is unanswered and closes, because of what the node did or is. */
  void abandon(String event) {
    onIoThread(() -> fail(event, null));
  }

  void answered(Exchange exchange, boolean wrongNode) {
    unanswered.remove(exchange);
    if (wrongNode) {
      onFault.run();
      misdirected = true;
    }
    if (misdirected && unanswered.isEmpty()) {
      // Later, since Lettuce is still in the middle of its read buffer.
      channel.eventLoop().execute(() -> fail("no longer serves this topic", null));
    }
  }

  void broke(@Nullable Throwable cause) {
    fail("closed the connection, or it was cut", cause);
  }

  private void write(Request request, CompletableFuture<Replies> outcome) {
    if (!channel.isActive()) {
      broke(null);
    }
    if (ended.isDone()) {
      outcome.complete(Replies.neverSent(request, ended.join()));
      return;
    }
    if (unanswered.isEmpty()) {
      silentChecks = 0;
    }
    Exchange exchange = new Exchange(this, request, outcome);
    unanswered.add(exchange);
    // The write queues the exchange for one reply; it must stand in line for each of the others.
    for (int i = 1; i < request.replies(); i++) {
      dueReplies.add(exchange);
    }
    var unused = channel.writeAndFlush(exchange, channel.voidPromise());
  }

  private void applyReading() {
    channel.config().setAutoRead(reading);
  }

  private void watch() {
    channel.pipeline().addFirst(new ReadObserver());
    long period = Math.max(1, timeout.toNanos() / CHECKS_PER_TIMEOUT);
    silenceCheck =
        channel
            .eventLoop()
            .scheduleWithFixedDelay(() -> checkSilence(period), period, period, NANOSECONDS);
    var unused = channel.closeFuture().addListener(closed -> broke(null));
  }

  /** Counts checks and not clock time, so that a pause of this process is not Redis's silence. */
  private void checkSilence(long periodNanos) {
    Exchange oldest = unanswered.peek();
    if (oldest == null || !reading) {
      silentChecks = 0;
    } else if (silentChecks++ * periodNanos >= timeout.plus(oldest.blockTime()).toNanos()) {
      fail("did not answer within " + Durations.format(timeout), null);
    }
  }

  private void end(TransportException why) {
    if (!ended.complete(why)) {
      return;
    }
    if (silenceCheck != null) {
      silenceCheck.cancel(false);
    }
    var unused = connection.closeAsync();
    for (Exchange exchange; (exchange = unanswered.poll()) != null; ) {
      exchange.fail(why);
    }
  }

  private boolean onIoThread(Runnable action) {
    if (channel.eventLoop().inEventLoop()) {
      action.run();
      return true;
    }
    try {
      channel.eventLoop().execute(action);
      return true;
    } catch (RejectedExecutionException shutDown) {
      return false;
    }
  }

  private TransportException closedByUs() {
    return new TransportException("The connection to Redis at " + node + " has been closed.");
  }

  private void fail(String event, @Nullable Throwable cause) {
    if (!ended.isDone()) {
      onFault.run();
      end(new TransportException("Redis at " + node + " " + event + ".", cause));
    }
  }

  private final class ReadObserver extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      silentChecks = 0;
      context.fireChannelRead(bytes);
      // Lettuce turns reading back on after each reply or push that it decodes.
      applyReading();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      broke(cause);
    }
  }
}
