package dev.waybill.scenarios.pitfalls;

import dev.waybill.scenarios.client.RawConsumer;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.client.Work;
import dev.waybill.transport.spi.CommonSettings;
import io.lettuce.core.Consumer;
import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import io.lettuce.core.RedisBusyException;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XAutoClaimArgs;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.util.List;

/** Members of a stream's group, each with one mistake. */
public final class StreamWorkers {
  private StreamWorkers() {}

  /** Reads new entries only. */
  public static final class NoReclaim implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      Worker worker = new Worker(site, work);
      return () -> worker.handleThenAcknowledge(worker.readNew());
    }
  }

  /** Acknowledges what it has read before it handles any of it. */
  public static final class AckFirst implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      Worker worker = new Worker(site, work);
      return () -> {
        List<StreamMessage<String, byte[]>> entries = worker.readNew();
        worker.acknowledge(entries);
        worker.handle(entries);
        return !entries.isEmpty();
      };
    }
  }

  /** Claims whatever has been pending for a lease, and does not renew its own. */
  public static final class NoRenewal implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      Worker worker = new Worker(site, work);
      return () ->
          worker.handleThenAcknowledge(worker.claimIdle())
              || worker.handleThenAcknowledge(worker.readNew());
    }
  }

  /** Tidies away consumers that have held entries for a lease, without claiming those first. */
  public static final class DeleteConsumer implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      Worker worker = new Worker(site, work);
      return () -> {
        worker.deleteIdleConsumers();
        return worker.handleThenAcknowledge(worker.readNew());
      };
    }
  }

  private static final class Worker {
    private final RedisCommands<String, byte[]> redis;
    private final Work work;
    private final String stream;
    private final Consumer<String> self;
    private final int batch;
    private final Duration lease;

    Worker(Site site, Work work) {
      this.redis = PlainLettuce.connect(site).sync();
      this.work = work;
      this.stream = site.topic();
      this.self = Consumer.from(site.group(), site.name());
      this.batch = PlainLettuce.batch(site);
      this.lease = site.parsedUrl().get(CommonSettings.LEASE);
      try {
        redis.xgroupCreate(
            XReadArgs.StreamOffset.from(stream, "0"),
            site.group(),
            XGroupCreateArgs.Builder.mkstream());
      } catch (RedisBusyException exists) {
        // Another member made it.
      }
    }

    @SuppressWarnings("unchecked") // Lettuce takes generic varargs.
    List<StreamMessage<String, byte[]>> readNew() {
      return redis.xreadgroup(
          self,
          XReadArgs.Builder.block(PlainLettuce.BLOCK).count(batch),
          XReadArgs.StreamOffset.lastConsumed(stream));
    }

    List<StreamMessage<String, byte[]>> claimIdle() {
      return redis
          .xautoclaim(stream, XAutoClaimArgs.Builder.xautoclaim(self, lease, "0").count(batch))
          .getMessages();
    }

    void deleteIdleConsumers() {
      redis.xpending(stream, self.getGroup(), Range.unbounded(), Limit.from(batch)).stream()
          .filter(entry -> entry.getSinceLastDelivery().compareTo(lease) > 0)
          .map(entry -> Consumer.from(self.getGroup(), entry.getConsumer()))
          .distinct()
          .forEach(idle -> redis.xgroupDelconsumer(stream, idle));
    }

    boolean handleThenAcknowledge(List<StreamMessage<String, byte[]>> entries)
        throws InterruptedException {
      handle(entries);
      acknowledge(entries);
      return !entries.isEmpty();
    }

    void handle(List<StreamMessage<String, byte[]>> entries) throws InterruptedException {
      work.receiveAndHandle(entries.stream().map(PlainLettuce::message).toList());
    }

    void acknowledge(List<StreamMessage<String, byte[]>> entries) {
      if (!entries.isEmpty()) {
        redis.xack(
            stream,
            self.getGroup(),
            entries.stream().map(StreamMessage::getId).toArray(String[]::new));
        work.acknowledged(entries.stream().map(PlainLettuce::message).toList());
      }
    }
  }
}
