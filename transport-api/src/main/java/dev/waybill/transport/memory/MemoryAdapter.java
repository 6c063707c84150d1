package dev.waybill.transport.memory;

import dev.waybill.transport.Inspection;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Deletable;
import dev.waybill.transport.spi.Inspectable;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Rewindable;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One transport's view of an in-memory broker. */
final class MemoryAdapter implements Adapter, Inspectable, Rewindable, Deletable {
  private final Broker broker;
  private final TransportUrl url;

  MemoryAdapter(Broker broker, TransportUrl url) {
    this.broker = broker;
    this.url = url;
  }

  @Override
  public Sender sender(String topic) {
    int maxlen = url.find(MemoryProvider.MAXLEN).orElse(Integer.MAX_VALUE);
    return new Sender() {
      @Override
      public void send(PendingPublish publish) {
        Receipt receipt;
        synchronized (broker) {
          receipt = broker.log(topic).append(publish.message(), maxlen);
          broker.notifyAll();
        }
        publish.confirm(receipt);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Receiver receiver(Subscription subscription) {
    MemoryReceiver receiver =
        new MemoryReceiver(
            broker, subscription, url.get(CommonSettings.BATCH), url.get(CommonSettings.LEASE));
    receiver.subscribe();
    return receiver;
  }

  @Override
  public Inspection inspect(String topic, int oldest) {
    synchronized (broker) {
      Log log = broker.find(topic).orElseGet(() -> new Log(topic));
      return new Inspection(
          OptionalLong.of(log.subscribers().size()),
          OptionalLong.of(log.end() - log.start()),
          log.groups().entrySet().stream()
              .map(group -> group.getValue().describe(group.getKey()))
              .toList(),
          log.stored()
              .limit(oldest)
              .map(
                  entry ->
                      new Inspection.Stored(
                          Long.toString(entry.offset()),
                          Optional.of(entry.time()),
                          entry.message()))
              .toList(),
          List.of("Messages are in this process's memory only, and end with it."));
    }
  }

  @Override
  public void rewind(String topic, String group, RewindTarget target) {
    synchronized (broker) {
      Log log = broker.log(topic);
      Group before = log.groups().get(group);
      if (before != null && !before.members().isEmpty()) {
        throw new TransportException(
            "The group '" + group + "' of '" + topic + "' has members. Stop them, then rewind.");
      }
      log.groups().put(group, new Group(log, offsetOf(target, log)));
    }
  }

  @Override
  public void delete(String topic) {
    synchronized (broker) {
      broker.logs().removeIf(log -> log.topic().equals(topic));
    }
  }

  @Override
  public void close() {}

  private static long offsetOf(RewindTarget target, Log log) {
    if (target instanceof RewindTarget.Position at) {
      return log.offsetOf(at.position());
    }
    if (target instanceof RewindTarget.Time at) {
      return log.start()
          + log.stored().takeWhile(entry -> entry.time().isBefore(at.time())).count();
    }
    return log.start();
  }
}
