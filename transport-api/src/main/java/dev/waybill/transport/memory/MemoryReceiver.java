package dev.waybill.transport.memory;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.memory.Group.Held;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A consumer of in-memory logs, with a real lease, so that tests see what production would. */
final class MemoryReceiver implements Receiver {
  private final Broker broker;
  private final Subscription subscription;
  private final int batch;
  private final Duration lease;
  private final Optional<Pattern> pattern;

  // Guarded by the broker.
  private final Map<Log, Group> groups = new LinkedHashMap<>();
  private final Set<Delivery> held = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Delivery> revoked = new ArrayList<>();
  private long heardNanos = System.nanoTime();
  private boolean woken;

  MemoryReceiver(Broker broker, Subscription subscription, int batch, Duration lease) {
    this.broker = broker;
    this.subscription = subscription;
    this.batch = batch;
    this.lease = lease;
    this.pattern =
        subscription.kind() == Subscription.Kind.PATTERN
            ? Optional.of(regexOf(subscription.topic()))
            : Optional.empty();
  }

  void subscribe() {
    synchronized (broker) {
      if (pattern.isPresent()) {
        joinMatchingLogs(Log::end);
      } else {
        subscription.topics().stream().map(broker::log).forEach(log -> join(log, groupIn(log)));
      }
    }
  }

  long holding() {
    return held.size();
  }

  boolean isSilent() {
    return System.nanoTime() - heardNanos > lease.toNanos();
  }

  @Override
  public Fetched fetch(Duration maxWait) {
    long deadline = System.nanoTime() + maxWait.toNanos();
    synchronized (broker) {
      while (true) {
        Fetched fetched = take();
        long left = deadline - System.nanoTime();
        if (woken || left <= 0 || !fetched.equals(Fetched.NOTHING)) {
          woken = false;
          return fetched;
        }
        try {
          TimeUnit.NANOSECONDS.timedWait(broker, Math.min(left, renewalInterval().toNanos()));
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          return Fetched.NOTHING;
        }
      }
    }
  }

  @Override
  public void acknowledge(List<? extends Delivery> deliveries) {
    synchronized (broker) {
      deliveries.forEach(held::remove);
    }
  }

  @Override
  public void release(List<? extends Delivery> deliveries) {
    synchronized (broker) {
      for (Delivery delivery : deliveries) {
        if (held.remove(delivery) && delivery instanceof Held ours) {
          ours.group().handBack(ours);
        }
      }
      broker.notifyAll();
    }
  }

  @Override
  public List<Delivery> renew() {
    synchronized (broker) {
      heardNanos = System.nanoTime();
      List<Delivery> lost = List.copyOf(revoked);
      revoked.clear();
      return lost;
    }
  }

  @Override
  public Duration renewalInterval() {
    return lease.dividedBy(3);
  }

  @Override
  public void wakeup() {
    synchronized (broker) {
      woken = true;
      broker.notifyAll();
    }
  }

  @Override
  public void close() {
    synchronized (broker) {
      release(List.copyOf(held));
      groups.forEach(
          (log, group) -> {
            log.subscribers().remove(this);
            group.members().remove(this);
          });
    }
  }

  private Fetched take() {
    List<Delivery> lost = renew();
    List<Delivery> deliveries = new ArrayList<>();
    List<Gap> gaps = new ArrayList<>();
    joinMatchingLogs(Log::start);
    for (Group group : groups.values()) {
      group.members().stream().filter(MemoryReceiver::isSilent).forEach(MemoryReceiver::forfeit);
      if (deliveries.isEmpty()) {
        group.take(batch - held.size(), deliveries, gaps);
      }
    }
    held.addAll(deliveries);
    return new Fetched(deliveries, gaps, lost);
  }

  private void forfeit() {
    if (!held.isEmpty()) {
      revoked.addAll(held);
      release(List.copyOf(held));
    }
  }

  private Group groupIn(Log log) {
    return subscription
        .group()
        .map(name -> log.groups().computeIfAbsent(name, absent -> new Group(log, log.start())))
        .orElseGet(
            () ->
                new Group(
                    log,
                    subscription
                        .cursor()
                        .map(cursor -> log.offsetOf(cursor) + 1)
                        .orElse(log.end())));
  }

  private void joinMatchingLogs(Function<Log, Long> from) {
    pattern.ifPresent(
        glob ->
            broker.logs().stream()
                .filter(log -> !groups.containsKey(log) && glob.matcher(log.topic()).matches())
                .forEach(log -> join(log, new Group(log, from.apply(log)))));
  }

  private void join(Log log, Group group) {
    group.members().stream()
        .filter(
            other ->
                subscription.consumer().isPresent()
                    && other.subscription.consumer().equals(subscription.consumer()))
        .forEach(MemoryReceiver::forfeit);
    group.members().add(this);
    log.subscribers().add(this);
    groups.put(log, group);
  }

  private static Pattern regexOf(String glob) {
    if (glob.contains("[") || glob.contains("\\")) {
      throw new IllegalArgumentException(
          "memory:// cannot match the pattern '" + glob + "'. Use only * and ?.");
    }
    return Pattern.compile(
        Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"), Pattern.DOTALL);
  }
}
