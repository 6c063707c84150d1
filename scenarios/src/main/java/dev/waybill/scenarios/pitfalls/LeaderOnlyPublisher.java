package dev.waybill.scenarios.pitfalls;

import dev.waybill.kafka.ClientProperties;
import dev.waybill.kafka.Records;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.client.Site;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receipt;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;

/** A Kafka producer with {@code acks=1} and otherwise Kafka's defaults, which include retries. */
public final class LeaderOnlyPublisher implements PublisherUnderTest {
  @Override
  public Function<Message, CompletableFuture<?>> create(Site site) {
    Map<String, Object> properties = ClientProperties.of(site.url()).producer();
    properties.keySet().removeAll(Set.of("enable.idempotence", "retries"));
    properties.put("acks", "1");
    KafkaProducer<byte[], byte[]> producer = site.closing(new KafkaProducer<>(properties));
    return message -> {
      CompletableFuture<Receipt> outcome = new CompletableFuture<>();
      var unused =
          producer.send(
              Records.toRecord(site.topic(), null, message),
              (stored, failure) -> {
                if (failure == null) {
                  outcome.complete(Receipt.PLAIN);
                } else {
                  outcome.completeExceptionally(failure);
                }
              });
      return outcome;
    };
  }
}
