package dev.waybill.transport;

import java.time.Duration;
import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** Undoes {@code topic.NAME=} on the way in, so that an application sees only its own names. */
final class RenamingReceiver implements Receiver {
  private record Renamed(Delivery original, String topic) implements Delivery {
    @Override
    public Message message() {
      return original.message();
    }

    @Override
    public String position() {
      return original.position();
    }

    @Override
    public Optional<Instant> time() {
      return original.time();
    }

    @Override
    public OptionalInt deliveryCount() {
      return original.deliveryCount();
    }

    @Override
    public boolean redelivered() {
      return original.redelivered();
    }
  }

  private final Receiver receiver;
  private final Map<String, String> applicationNames;
  private final IdentityHashMap<Delivery, Delivery> held = new IdentityHashMap<>();

  RenamingReceiver(Receiver receiver, Map<String, String> applicationNames) {
    this.receiver = receiver;
    this.applicationNames = applicationNames;
  }

  @Override
  public Fetched fetch(Duration maxWait) {
    Fetched fetched = receiver.fetch(maxWait);
    List<Gap> gaps =
        fetched.gaps().stream()
            .map(gap -> new Gap(rename(gap.topic()), gap.reason(), gap.positions(), gap.count()))
            .toList();
    return new Fetched(hold(fetched.deliveries()), gaps, forget(fetched.revoked()));
  }

  @Override
  public void acknowledge(List<? extends Delivery> deliveries) {
    receiver.acknowledge(originals(deliveries));
  }

  @Override
  public void release(List<? extends Delivery> deliveries) {
    receiver.release(originals(deliveries));
  }

  @Override
  public List<Delivery> renew() {
    return forget(receiver.renew());
  }

  @Override
  public Duration renewalInterval() {
    return receiver.renewalInterval();
  }

  @Override
  public void wakeup() {
    receiver.wakeup();
  }

  @Override
  public List<Delivery> drain() {
    return hold(receiver.drain());
  }

  @Override
  public void close() {
    receiver.close();
  }

  private String rename(String brokerTopic) {
    return applicationNames.getOrDefault(brokerTopic, brokerTopic);
  }

  private List<Delivery> hold(List<Delivery> originals) {
    return originals.stream()
        .map(
            original ->
                held.computeIfAbsent(original, each -> new Renamed(each, rename(each.topic()))))
        .toList();
  }

  private List<Delivery> forget(List<Delivery> originals) {
    return originals.stream().map(held::remove).filter(Objects::nonNull).toList();
  }

  private List<Delivery> originals(List<? extends Delivery> deliveries) {
    List<Delivery> originals =
        deliveries.stream().map(each -> ((Renamed) each).original()).toList();
    originals.forEach(held::remove);
    return originals;
  }
}
