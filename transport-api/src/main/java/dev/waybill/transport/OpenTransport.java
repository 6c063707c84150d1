package dev.waybill.transport;

import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Deletable;
import dev.waybill.transport.spi.Inspectable;
import dev.waybill.transport.spi.Rewindable;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Puts the publish window, the handler loop and topic mapping on top of an adapter. */
final class OpenTransport implements Transport {
  private static final int OLDEST_SHOWN = 5;

  private final Adapter adapter;
  private final TransportUrl url;
  private final Requirements requirements;
  private final Map<String, Outlet> outlets = new ConcurrentHashMap<>();
  private final Set<HandlerLoop> loops = ConcurrentHashMap.newKeySet();
  private final Set<Receiver> receivers = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closing = new AtomicBoolean();
  private final Object opening = new Object();
  private volatile boolean publishingEnded;

  OpenTransport(Adapter adapter, TransportUrl url, Requirements requirements) {
    this.adapter = adapter;
    this.url = url;
    this.requirements = requirements;
  }

  @Override
  public Publisher publisher(String topic) {
    return publisher(topic, url.get(CommonSettings.MAX_MESSAGE_SIZE));
  }

  @Override
  public Subscriber subscribe(Subscription subscription, Handler handler, Listener listener) {
    // No size limit: the added headers must not make a message impossible to dead-letter.
    DeadLetters deadLetters =
        new DeadLetters(subscription, topic -> publisher(topic, Long.MAX_VALUE));
    HandlerLoop loop =
        new HandlerLoop(
            receiver(subscription),
            LoopSettings.of(url, guarantees()),
            handler,
            listener,
            deadLetters,
            () -> lag(subscription));
    synchronized (opening) {
      // If the transport is closing, it has the receiver and closes that.
      requireOpen(!closing.get());
      loops.add(loop);
      loop.start("waybill-" + subscription.topic(), () -> loops.remove(loop));
    }
    return loop;
  }

  @Override
  public Receiver receiver(Subscription subscription) {
    requireOpen(!closing.get());
    requirements.requireFor(subscription);
    Receiver receiver =
        new ExclusiveReceiver(
            subscription.kind() == Subscription.Kind.PATTERN
                ? adapter.receiver(subscription)
                : mappedReceiver(subscription),
            receivers::remove);
    receivers.add(receiver);
    if (closing.get()) {
      receiver.close();
      requireOpen(false);
    }
    return receiver;
  }

  @Override
  public Guarantees guarantees() {
    return requirements.declared();
  }

  @Override
  public Inspection inspect(String topic) {
    requireOpen(!closing.get());
    if (adapter instanceof Inspectable inspectable) {
      return inspectable.inspect(brokerTopic(topic), OLDEST_SHOWN);
    }
    throw new IllegalArgumentException(
        "The adapter for " + url + " cannot inspect a topic. Use the broker's own tools.");
  }

  @Override
  public void rewind(String topic, String group, RewindTarget target) {
    requireOpen(!closing.get());
    requirements.require(Guarantee.REPLAY, "A rewind");
    if (!(adapter instanceof Rewindable rewindable)) {
      throw new IllegalArgumentException(
          "The adapter for " + url + " declares REPLAY and is not Rewindable. Tell its author.");
    }
    rewindable.rewind(brokerTopic(topic), group, target);
  }

  @Override
  public void delete(String topic) {
    requireOpen(!closing.get());
    if (!(adapter instanceof Deletable deletable)) {
      throw new IllegalArgumentException(
          "The adapter for " + url + " cannot delete '" + topic + "'. Use the broker's own tools.");
    }
    deletable.delete(brokerTopic(topic));
  }

  @Override
  public Map<String, String> settings() {
    return url.effectiveSettings();
  }

  @Override
  public void close() {
    if (loops.stream().anyMatch(HandlerLoop::ownsCurrentThread)) {
      throw new IllegalStateException(
          "A handler cannot close its transport, which would wait for that handler. Close the subscriber, or close from another thread.");
    }
    closeOnce();
  }

  @Override
  public String toString() {
    return url.toString();
  }

  /** A second caller, such as a shutdown hook, waits for the first to finish. */
  private synchronized void closeOnce() {
    synchronized (opening) {
      if (closing.getAndSet(true)) {
        return;
      }
    }
    List<RuntimeException> failures = new ArrayList<>();
    loops.forEach(HandlerLoop::requestStop);
    closeEach(loops, HandlerLoop::close, failures);
    // Only now, since a handler that is finishing may still publish.
    publishingEnded = true;
    closeEach(outlets.values(), Outlet::close, failures);
    closeEach(receivers, Receiver::close, failures);
    closeEach(List.of(adapter), Adapter::close, failures);
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  private Publisher publisher(String topic, long maxMessageSize) {
    requireOpen(!publishingEnded);
    Outlet outlet =
        outlets.computeIfAbsent(
            brokerTopic(topic),
            name ->
                new Outlet(
                    name,
                    adapter.sender(name),
                    new Window(
                        url.get(CommonSettings.WINDOW), url.get(CommonSettings.WINDOW_SIZE))));
    return outlet.publisher(maxMessageSize);
  }

  private Receiver mappedReceiver(Subscription asked) {
    Map<String, String> applicationNames = new LinkedHashMap<>();
    asked.topics().forEach(topic -> applicationNames.put(brokerTopic(topic), topic));
    List<String> brokerNames = List.copyOf(applicationNames.keySet());
    Receiver receiver =
        adapter.receiver(
            new Subscription(
                asked.kind(), brokerNames, asked.group(), asked.consumer(), asked.cursor()));
    return brokerNames.equals(asked.topics())
        ? receiver
        : new RenamingReceiver(receiver, applicationNames);
  }

  private OptionalLong lag(Subscription subscription) {
    if (subscription.group().isEmpty() || !(adapter instanceof Inspectable inspectable)) {
      return OptionalLong.empty();
    }
    return inspectable.inspect(brokerTopic(subscription.topic()), 0).groups().stream()
        .filter(group -> group.name().equals(subscription.group().get()))
        .map(Inspection.Group::lag)
        .findFirst()
        .orElse(OptionalLong.empty());
  }

  private String brokerTopic(String topic) {
    if (topic.isEmpty()) {
      throw new IllegalArgumentException("A topic's name cannot be empty.");
    }
    String name = url.brokerTopic(topic);
    Optional<String> problem = adapter.topicProblem(name);
    if (problem.isPresent()) {
      throw new IllegalArgumentException(
          "The topic '"
              + name
              + "' cannot be used on "
              + url
              + ": "
              + problem.get()
              + ". Map it to another name with topic."
              + topic
              + "=OTHER in the URL.");
    }
    return name;
  }

  private void requireOpen(boolean open) {
    if (!open) {
      throw new IllegalStateException("The transport to " + url + " is closed.");
    }
  }

  private static <T> void closeEach(
      Collection<T> all, Consumer<T> close, List<RuntimeException> failures) {
    for (T each : List.copyOf(all)) {
      try {
        close.accept(each);
      } catch (RuntimeException e) {
        failures.add(e);
      }
    }
  }
}
