package dev.waybill.transport;

import dev.waybill.transport.spi.Backoff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The one handler loop: fetches, hands to lanes, acknowledges, and stops gracefully. */
final class HandlerLoop implements Subscriber {
  private static final Duration IDLE_WAIT = Duration.ofSeconds(1);

  /** While lanes work, a fetch is kept short so that their acks do not wait behind it. */
  private static final Duration BUSY_WAIT = Duration.ofMillis(10);

  /** An adapter that has no room until a lane finishes may say so at once, again and again. */
  private static final Duration AFTER_NOTHING_WAIT = Duration.ofMillis(1);

  private final LoopSettings settings;
  private final Listener listener;
  private final Holdings holdings;
  private final LeaseKeeper keeper;
  private final Dispatcher dispatcher;
  private final Supplier<OptionalLong> lag;
  private final StopSignal stop = new StopSignal();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();

  HandlerLoop(
      Receiver receiver,
      LoopSettings settings,
      Handler handler,
      Listener unguarded,
      DeadLetters deadLetters,
      Supplier<OptionalLong> lag) {
    this.settings = settings;
    this.lag = lag;
    listener = new GuardedListener(unguarded);
    holdings = new Holdings(receiver, listener);
    List<Lane> lanes = new ArrayList<>();
    while (lanes.size() < settings.concurrency()) {
      lanes.add(new Lane(handler, listener, holdings, deadLetters, settings, stop));
    }
    keeper =
        new LeaseKeeper(
            holdings,
            lanes.stream().map(Lane::timer).toList(),
            listener,
            settings.handlerTimeout());
    dispatcher =
        lanes.size() == 1
            ? new Dispatcher.Inline(lanes.get(0))
            : new KeyedDispatcher(
                lanes, work -> newThread(Thread.currentThread().getName() + "-lane", work));
  }

  void start(String name, Runnable whenEnded) {
    Thread fetching =
        newThread(
            name,
            () -> {
              try {
                run();
              } finally {
                dispatcher.close();
                keeper.stop();
                holdings.close();
                whenEnded.run();
              }
            });
    newThread(name + "-lease", keeper).start();
    fetching.start();
  }

  @Override
  public OptionalLong lag() {
    return lag.get();
  }

  @Override
  public int pending() {
    return holdings.pending();
  }

  @Override
  public void close() {
    requestStop();
    if (!ownsCurrentThread()) {
      awaitThreads();
    }
  }

  void requestStop() {
    stop.raise();
    holdings.wakeup();
  }

  boolean ownsCurrentThread() {
    return threads.contains(Thread.currentThread());
  }

  private void run() {
    Backoff backoff = Backoff.forReconnecting();
    while (!stop.isRaised()) {
      try {
        fetchAndHandle();
        backoff.reset();
      } catch (RuntimeException e) {
        listener.error(e);
        stop.pause(backoff.next());
      }
    }
    try {
      handle(holdings.drain());
    } catch (RuntimeException e) {
      listener.error(e);
    }
    finishRunning();
  }

  private void fetchAndHandle() {
    int pending = holdings.pending();
    // Fetching would keep the lease alive on some brokers, and an overdue handler must lose it.
    if (pending >= settings.batch() || keeper.anyOverdue()) {
      dispatcher.awaitIdle(BUSY_WAIT);
    } else {
      List<Delivery> deliveries = holdings.fetch(pending == 0 ? IDLE_WAIT : BUSY_WAIT);
      if (deliveries.isEmpty()) {
        dispatcher.awaitIdle(AFTER_NOTHING_WAIT);
      }
      handle(deliveries);
    }
    keeper.tendFromLoop();
  }

  private void handle(List<Delivery> deliveries) {
    for (Delivery delivery : deliveries) {
      int deliveryCount = delivery.deliveryCount().orElse(1);
      if (deliveryCount > 1) {
        // Alone, so that if the process dies again, only this message is charged for it.
        finishRunning();
        dispatcher.dispatch(delivery, deliveryCount);
        finishRunning();
      } else {
        dispatcher.dispatch(delivery, deliveryCount);
      }
    }
  }

  private void finishRunning() {
    while (!dispatcher.awaitIdle(BUSY_WAIT)) {
      keeper.tendFromLoop();
    }
    keeper.tendFromLoop();
  }

  private void awaitThreads() {
    boolean interrupted = false;
    for (Optional<Thread> alive = liveThread(); alive.isPresent(); alive = liveThread()) {
      if (keeper.anyOverdueBy(settings.timeout())) {
        abandon();
        break;
      }
      try {
        alive.get().join(BUSY_WAIT.toMillis());
      } catch (InterruptedException e) {
        // Returning now would let the caller close the connection under the last acks.
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Optional<Thread> liveThread() {
    return threads.stream().filter(Thread::isAlive).findFirst();
  }

  private void abandon() {
    keeper.stop();
    holdings.close();
    listener.error(
        new TimeoutException(
            "A handler ignored its interrupt, so the subscriber closed without it. Its message was not acknowledged."));
  }

  private Thread newThread(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(false);
    thread.setUncaughtExceptionHandler((dead, cause) -> listener.error(cause));
    threads.add(thread);
    return thread;
  }
}
