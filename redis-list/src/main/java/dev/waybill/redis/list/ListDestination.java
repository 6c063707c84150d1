package dev.waybill.redis.list;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Destination;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.Optional;

/** One RPUSH for a whole batch, which Redis stores entirely or not at all. */
final class ListDestination implements Destination {
  private static final byte[] RPUSH = "RPUSH".getBytes(UTF_8);

  private final String topic;
  private final Envelope envelope;
  private final Optional<Integer> cap;

  ListDestination(String topic, TransportUrl url) {
    this.topic = topic;
    this.envelope = url.get(Envelope.SETTING);
    this.cap = url.find(ListProvider.MAXLEN);
  }

  @Override
  public String key() {
    return topic;
  }

  @Override
  public void write(List<PendingPublish> batch, Request request) {
    request.begin(2 + batch.size()).word(RPUSH).word(topic.getBytes(UTF_8));
    for (PendingPublish publish : batch) {
      request.word(envelope.encode(publish.message()));
    }
    cap.ifPresent(length -> request.then("LTRIM", topic, -length, -1));
  }

  @Override
  public int commandOf(int message) {
    return 0;
  }

  @Override
  public Receipt receipt(Reply reply) {
    return Receipt.PLAIN;
  }
}
