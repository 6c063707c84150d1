package dev.waybill.scenarios.pitfalls;

import dev.waybill.kafka.ClientProperties;
import dev.waybill.kafka.Records;
import dev.waybill.scenarios.client.RawConsumer;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.client.Work;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Kafka consumers, each with one mistake. */
public final class KafkaConsumers {
  private static final Duration POLL = Duration.ofMillis(200);

  private KafkaConsumers() {}

  /** Hands each poll's records to a pool, and commits without waiting for it. */
  public static final class CommitAhead implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      KafkaConsumer<byte[], byte[]> consumer = subscribe(site, "earliest");
      ExecutorService pool = Executors.newSingleThreadExecutor();
      site.<AutoCloseable>closing(
          () -> {
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.MINUTES);
          });
      return () -> {
        List<Message> messages = poll(consumer);
        if (!messages.isEmpty()) {
          // The commit wins the race with the pool, as it does whenever handling takes time.
          consumer.commitSync();
          work.acknowledged(messages);
          var unused = pool.submit(() -> work.receiveAndHandle(messages));
        }
        return !messages.isEmpty();
      };
    }
  }

  /** Commits after handling, and leaves {@code auto.offset.reset} at Kafka's default. */
  public static final class Latest implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      KafkaConsumer<byte[], byte[]> consumer = subscribe(site, "latest");
      return () -> {
        List<Message> messages = poll(consumer);
        work.receiveAndHandle(messages);
        consumer.commitSync();
        work.acknowledged(messages);
        return !messages.isEmpty();
      };
    }
  }

  private static KafkaConsumer<byte[], byte[]> subscribe(Site site, String reset) {
    Map<String, Object> properties = ClientProperties.of(site.url()).consumer();
    properties.put("group.id", site.group());
    properties.put("group.instance.id", site.name());
    properties.put("auto.offset.reset", reset);
    KafkaConsumer<byte[], byte[]> consumer = site.closing(new KafkaConsumer<>(properties));
    consumer.subscribe(List.of(site.topic()));
    return consumer;
  }

  private static List<Message> poll(KafkaConsumer<byte[], byte[]> consumer) {
    List<Message> messages = new ArrayList<>();
    consumer.poll(POLL).forEach(record -> messages.add(Records.toMessage(record)));
    return messages;
  }
}
