package dev.waybill.redis.common.connection;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import io.netty.util.concurrent.EventExecutorGroup;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * The one thread that serves all connections of a {@link Dialer}. It also stands in for the timer
 * thread and the pool that Lettuce would otherwise start.
 */
final class IoThread implements Timer, AutoCloseable {
  private final OwnThreads threads;
  private final EventLoopGroupProvider provider;
  private final EventLoopGroup group;

  IoThread(String name) {
    threads = new OwnThreads(name);
    provider = new LoneLoopProvider(threads);
    group = provider.allocate(Transports.eventLoopGroupClass());
  }

  EventLoop loop() {
    return group.next();
  }

  ClientResources.Builder lettuceResources() {
    return ClientResources.builder()
        .eventLoopGroupProvider(provider)
        .eventExecutorGroup(group)
        .timer(this)
        .commandLatencyRecorder(CommandLatencyRecorder.disabled());
  }

  @Override
  public Timeout newTimeout(TimerTask task, long delay, TimeUnit unit) {
    return new Scheduled(task, delay, unit);
  }

  @Override
  public Set<Timeout> stop() {
    return Set.of();
  }

  /** Runs what is queued and ends the thread. */
  @Override
  public void close() {
    var unused = group.shutdownGracefully(0, 1, SECONDS);
    threads.awaitEnd();
  }

  /**
   * Makes a bare event loop. A group reports its loops' end on Netty's global thread, which would
   * outlive a close by a second and hold up the JVM's exit.
   */
  private static final class LoneLoopProvider extends DefaultEventLoopGroupProvider {
    LoneLoopProvider(OwnThreads threads) {
      super(1, (io.lettuce.core.resource.ThreadFactoryProvider) pool -> threads);
    }

    @Override
    protected <T extends EventLoopGroup> EventExecutorGroup doCreateEventLoopGroup(
        Class<T> type, int size, io.lettuce.core.resource.ThreadFactoryProvider factories) {
      // With a native transport on the class path, Lettuce's channels need that transport's loop.
      return Transports.socketChannelClass() == NioSocketChannel.class
          ? new SingleThreadIoEventLoop(
              null, factories.getThreadFactory(""), NioIoHandler.newFactory())
          : super.doCreateEventLoopGroup(type, size, factories);
    }
  }

  private final class Scheduled implements Timeout {
    private final TimerTask task;
    private final Future<?> run;

    Scheduled(TimerTask task, long delay, TimeUnit unit) {
      this.task = task;
      this.run =
          group.schedule(
              () -> {
                task.run(this);
                return null;
              },
              delay,
              unit);
    }

    @Override
    public Timer timer() {
      return IoThread.this;
    }

    @Override
    public TimerTask task() {
      return task;
    }

    @Override
    public boolean isExpired() {
      return run.isDone() && !run.isCancelled();
    }

    @Override
    public boolean isCancelled() {
      return run.isCancelled();
    }

    @Override
    public boolean cancel() {
      return run.cancel(false);
    }
  }
}
