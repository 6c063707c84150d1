package dev.waybill.redis.common.connection;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Makes daemon threads, and can wait for them to be gone. */
final class OwnThreads implements ThreadFactory {
  /** A name lookup or a caller's callback may ignore the request to stop. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final ThreadFactory factory;
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  OwnThreads(String name) {
    factory = new DefaultThreadFactory(name, true);
  }

  @Override
  public Thread newThread(Runnable work) {
    threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = factory.newThread(work);
    threads.add(thread);
    return thread;
  }

  /** Waits for those that have been told to end, other than the caller. */
  void awaitEnd() {
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    threads.remove(Thread.currentThread());
    try {
      for (Thread thread : threads) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
