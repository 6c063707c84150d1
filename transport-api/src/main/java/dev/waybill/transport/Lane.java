package dev.waybill.transport;

import dev.waybill.transport.spi.Backoff;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Takes deliveries to their end one at a time: handled, dead-lettered, or left to the broker. */
final class Lane {

  private final Handler handler;
  private final Listener listener;
  private final Holdings holdings;
  private final DeadLetters deadLetters;
  private final LoopSettings settings;
  private final StopSignal stop;
  private final AttemptTimer timer;
  private boolean leftOneBehind;

  Lane(
      Handler handler,
      Listener listener,
      Holdings holdings,
      DeadLetters deadLetters,
      LoopSettings settings,
      StopSignal stop) {
    this.handler = handler;
    this.listener = listener;
    this.holdings = holdings;
    this.deadLetters = deadLetters;
    this.settings = settings;
    this.stop = stop;
    this.timer = new AttemptTimer(settings.handlerTimeout());
  }

  AttemptTimer timer() {
    return timer;
  }

  void process(Delivery delivery, int deliveryCount) {
    if (mayStart(delivery, deliveryCount) && settle(delivery, deliveryCount)) {
      holdings.finished(delivery);
    } else {
      leftOneBehind |= !holdings.isRevoked(delivery);
      holdings.dropped(delivery);
    }
  }

  private boolean mayStart(Delivery delivery, int deliveryCount) {
    if (holdings.isRevoked(delivery)) {
      return false;
    }
    if (!stop.isRaised() || !settings.brokerKeepsUnacknowledged()) {
      return true;
    }
    // Handing a redelivery back untried would count against it, but it may not overtake another.
    return deliveryCount > 1 && !leftOneBehind;
  }

  /** Returns whether the delivery is to be acknowledged. */
  private boolean settle(Delivery delivery, int deliveryCount) {
    if (settings.isExhausted(deliveryCount)) {
      return deadLetter(
          delivery,
          deliveryCount - 1,
          "It was never acknowledged, so it may be crashing its consumer.");
    }
    Throwable failure = attempt(delivery);
    return failure == null || recover(delivery, deliveryCount, failure);
  }

  private boolean recover(Delivery delivery, int firstAttempt, Throwable firstFailure) {
    Backoff backoff = settings.newBackoff();
    Throwable failure = firstFailure;
    for (int attempt = firstAttempt; failure != null; attempt++) {
      if (settings.isLastAttempt(attempt)) {
        return deadLetter(delivery, attempt, failure.toString());
      }
      if (!settings.retries()) {
        return true;
      }
      if (!mayRetry(delivery, backoff)) {
        return false;
      }
      failure = attempt(delivery);
    }
    return true;
  }

  /** Runs the handler once, and returns what it threw. */
  private @Nullable Throwable attempt(Delivery delivery) {
    Throwable failure = null;
    timer.begin();
    try {
      handler.handle(delivery);
    } catch (Throwable e) {
      failure = e;
    }
    if (!timer.end()) {
      // The lease went unrenewed, so find out what is still ours before going on.
      holdings.renewIfDue(System.nanoTime());
      if (failure == null) {
        // A handler that catches the interrupt and returns has not done its work.
        failure =
            new TimeoutException(
                "The handler returned only after it was interrupted at handler-timeout.");
      }
    }
    if (failure == null) {
      listener.handled(delivery);
    } else {
      listener.failed(delivery, failure);
    }
    return failure;
  }

  private boolean deadLetter(Delivery delivery, int attempts, String reason) {
    Backoff backoff = settings.newBackoff();
    boolean ours = !holdings.isRevoked(delivery);
    while (ours) {
      try {
        if (deadLetters.publish(delivery, attempts, reason).receivers().orElse(1) > 0) {
          listener.deadLettered(delivery);
        } else {
          listener.gap(
              Gap.of(
                  DeadLetters.topicFor(delivery.topic()),
                  "A dead letter had no subscriber, and this transport stores nothing.",
                  1));
        }
        return true;
      } catch (RuntimeException e) {
        listener.error(e);
      }
      ours = mayRetry(delivery, backoff);
    }
    return false;
  }

  private boolean mayRetry(Delivery delivery, Backoff backoff) {
    return stop.pause(backoff.next()) && !holdings.isRevoked(delivery);
  }
}
