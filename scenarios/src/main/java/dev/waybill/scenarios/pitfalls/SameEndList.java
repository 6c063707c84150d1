package dev.waybill.scenarios.pitfalls;

import dev.waybill.redis.common.Envelope;
import dev.waybill.scenarios.client.RawConsumer;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.client.Work;
import dev.waybill.transport.Message;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;

/** The classic reliable queue, fed by RPUSH, though BRPOPLPUSH takes from that same end. */
public final class SameEndList implements RawConsumer {
  @Override
  @SuppressWarnings("deprecation") // It is the command that tutorials use.
  public Poll open(Site site, Work work) {
    RedisCommands<String, byte[]> redis = PlainLettuce.connect(site).sync();
    String processing = site.topic() + ":processing";
    double seconds = PlainLettuce.BLOCK.toMillis() / 1e3;
    return () -> {
      byte[] item = redis.brpoplpush(seconds, site.topic(), processing);
      if (item == null) {
        return false;
      }
      List<Message> message = List.of(Envelope.AUTO.decode(item));
      work.receiveAndHandle(message);
      redis.lrem(processing, 1, item);
      work.acknowledged(message);
      return true;
    };
  }
}
