package dev.waybill.scenarios.probe;

import dev.waybill.reports.summary.Words;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Collection;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A channel stores nothing, so all there is to see is who listens. */
final class PubSubProbe extends RedisProbe {
  private final String count;

  PubSubProbe(TransportUrl url, String topic) {
    super(url, topic);
    count = Boolean.parseBoolean(url.effectiveSettings().get("sharded")) ? "SHARDNUMSUB" : "NUMSUB";
  }

  @Override
  public Optional<String> describe() {
    long subscribers = redis.call(topic, "PUBSUB", count, topic).at(1).number();
    return Optional.of(
        "PUBSUB " + count + " counts " + Words.count(subscribers, "subscriber") + ".");
  }

  @Override
  public boolean scan(String group, BiConsumer<Message, Whereabouts> visitor) {
    return true;
  }

  @Override
  public void cleanUp(Collection<String> groups) {}
}
