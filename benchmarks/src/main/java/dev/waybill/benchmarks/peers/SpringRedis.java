package dev.waybill.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.Map;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.connection.stream.Consumer;
import org.springframework.data.redis.connection.stream.MapRecord;
import org.springframework.data.redis.connection.stream.ReadOffset;
import org.springframework.data.redis.connection.stream.StreamOffset;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.listener.ChannelTopic;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.data.redis.stream.StreamMessageListenerContainer;
import org.springframework.data.redis.stream.StreamMessageListenerContainer.StreamMessageListenerContainerOptions;

/**
 * Spring Data Redis as its guide shows it: a template call for each message, and its containers.
 * Keys and headers are not sent.
 */
final class SpringRedis extends Peer {
  private final LettuceConnectionFactory factory;
  private final RedisTemplate<String, byte[]> template = new RedisTemplate<>();
  private final Kind kind;

  SpringRedis(Kind kind, RedisBroker redis, int consumers, Sink sink) {
    super(sink);
    this.kind = kind;
    factory =
        new LettuceConnectionFactory(
            LettuceConnectionFactory.createRedisConfiguration("redis://" + redis.address()));
    factory.afterPropertiesSet();
    onClose(() -> redis.command("FLUSHALL"));
    onClose(factory::destroy);
    template.setConnectionFactory(factory);
    template.setDefaultSerializer(RedisSerializer.byteArray());
    template.setKeySerializer(RedisSerializer.string());
    template.setHashKeySerializer(RedisSerializer.string());
    template.afterPropertiesSet();
    if (kind == Kind.STREAMS) {
      redis.command("XGROUP", "CREATE", topic, topic, "0", "MKSTREAM");
    }
    for (int i = 0; i < consumers; i++) {
      switch (kind) {
        case PUBSUB -> listenToChannel();
        case LIST -> loop(this::pop);
        default -> listenToStream("consumer-" + i);
      }
    }
  }

  @Override
  public void publish(Message message) {
    switch (kind) {
      case PUBSUB -> template.convertAndSend(topic, message.value());
      case LIST -> template.opsForList().rightPush(topic, message.value());
      default -> template.opsForStream().add(topic, Map.of("value", message.value()));
    }
  }

  @Override
  public void flush() {}

  @Override
  public boolean accumulates() {
    return kind == Kind.STREAMS;
  }

  private void listenToChannel() {
    RedisMessageListenerContainer container = new RedisMessageListenerContainer();
    container.setConnectionFactory(factory);
    container.addMessageListener(
        (message, pattern) -> consumed(message.getBody()), ChannelTopic.of(topic));
    container.afterPropertiesSet();
    container.start();
    onClose(container::stop);
  }

  /** Without a pool, each blocking pop opens a connection, so it blocks only on an empty list. */
  private void pop() {
    byte[] value = template.opsForList().leftPop(topic);
    if (value == null) {
      value = template.opsForList().leftPop(topic, Duration.ofSeconds(1));
    }
    if (value != null) {
      consumed(value);
    }
  }

  private void listenToStream(String name) {
    StreamMessageListenerContainer<String, MapRecord<String, String, byte[]>> container =
        StreamMessageListenerContainer.create(
            factory,
            StreamMessageListenerContainerOptions.builder()
                .pollTimeout(BLOCK)
                .batchSize(BATCH)
                .<String, byte[]>hashValueSerializer(RedisSerializer.byteArray())
                .build());
    container.receive(
        Consumer.from(topic, name),
        StreamOffset.create(topic, ReadOffset.lastConsumed()),
        entry -> {
          sink.handled(requireNonNull(entry.getValue().get("value")));
          template.opsForStream().acknowledge(topic, entry);
          sink.acknowledged(1);
        });
    container.start();
    onClose(container::stop);
  }
}
