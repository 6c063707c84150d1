package dev.waybill.benchmarks.peers;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.transport.Message;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.MessageListener;

/** Spring Kafka with its defaults: a template, and a container that commits after each poll. */
final class SpringKafka extends KafkaPeer {
  private final KafkaTemplate<byte[], byte[]> template;

  SpringKafka(KafkaBroker kafka, int consumers, Sink sink) {
    super(kafka, consumers, sink);
    DefaultKafkaProducerFactory<byte[], byte[]> producers =
        new DefaultKafkaProducerFactory<>(producerProperties());
    template = new KafkaTemplate<>(producers);
    onClose(producers::destroy);

    ContainerProperties properties = new ContainerProperties(topic);
    MessageListener<byte[], byte[]> listener = record -> consumed(record.value());
    properties.setMessageListener(listener);
    ConcurrentMessageListenerContainer<byte[], byte[]> container =
        new ConcurrentMessageListenerContainer<>(
            new DefaultKafkaConsumerFactory<>(consumerProperties()), properties);
    container.setConcurrency(consumers);
    container.start();
    onClose(container::stop);
    awaitSharing(consumers);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A failed send shows as a lost message.
  public void publish(Message message) {
    template.send(recordOf(message));
  }

  @Override
  public void flush() {
    template.flush();
  }
}
