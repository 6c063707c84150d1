package dev.waybill.redis.common.connection;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.ThreadFactoryProvider;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * The one thread that serves all connections of a {@link RedisServer}. It also stands in for the
 * timer thread and the pool that Lettuce would otherwise start.
 */
final class IoThread implements Timer, AutoCloseable {
  private final EventLoopGroupProvider provider;
  private final EventLoopGroup group;

  IoThread() {
    ThreadFactoryProvider threads = pool -> new DefaultThreadFactory("waybill-redis-io", true);
    provider = new DefaultEventLoopGroupProvider(1, threads);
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
    var ended = group.shutdownGracefully(0, 1, SECONDS);
    if (!loop().inEventLoop()) {
      ended.awaitUninterruptibly(5, SECONDS);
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
