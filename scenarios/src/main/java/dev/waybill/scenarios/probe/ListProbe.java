package dev.waybill.scenarios.probe;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.redis.list.ListKeys;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Work;
import dev.waybill.transport.DeadLetters;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Looks at a List and its processing lists. */
final class ListProbe extends RedisProbe {
  private static final Script UNFINISHED = Script.load(ListProbe.class, "list-unfinished.lua");

  ListProbe(TransportUrl url, String topic) {
    super(url, topic);
  }

  @Override
  public Work workLeft(String group) {
    ListKeys keys = new ListKeys(topic);
    List<Object> call = UNFINISHED.with(List.of(topic, keys.registry(), keys.processing("")));
    return redis.call(topic, call).number() == 0 ? Work.NONE : Work.SOME;
  }

  @Override
  public Optional<String> describe() {
    return Optional.of("LLEN is " + Words.number(length()) + ".");
  }

  @Override
  public long trimmed(long published, long size) {
    return published - length();
  }

  @Override
  public boolean scan(String group, BiConsumer<Message, Whereabouts> visitor) {
    for (String list : keys("TYPE", "list")) {
      if (!list.equals(DeadLetters.topicFor(topic))) {
        Whereabouts where = list.equals(topic) ? Whereabouts.WAITING : Whereabouts.PENDING;
        for (long from = 0, end = redis.call(list, "LLEN", list).number();
            from < end;
            from += PAGE) {
          redis
              .call(list, "LRANGE", list, from, from + PAGE - 1)
              .elements()
              .forEach(item -> visitor.accept(Envelope.AUTO.decode(item.bytes()), where));
        }
      }
    }
    return true;
  }

  @Override
  public boolean consumesCopies() {
    return true;
  }

  private long length() {
    return redis.call(topic, "LLEN", topic).number();
  }
}
