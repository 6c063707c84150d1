package dev.waybill.scenarios.probe;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.redis.list.ListKeys;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Work;
import dev.waybill.transport.DeadLetters;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Looks at a List and its processing lists. */
final class ListProbe extends RedisProbe {
  private static final Script UNFINISHED = Script.load(ListProbe.class, "list-unfinished.lua");

  private final boolean ourConsumer;

  ListProbe(TransportUrl url, String topic, boolean ourConsumer) {
    super(url, topic);
    this.ourConsumer = ourConsumer;
  }

  @Override
  public Work workLeft(String group) {
    return unfinished().at(0).number() == 0 ? Work.NONE : Work.SOME;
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
    for (String list : lists()) {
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

  /** Only a scan of every key finds the processing lists of a consumer that is not ours. */
  private Collection<String> lists() {
    return ourConsumer
        ? unfinished().at(1).elements().stream().map(Reply::text).toList()
        : keys("TYPE", "list");
  }

  private Reply unfinished() {
    ListKeys keys = new ListKeys(topic);
    return redis.call(topic, UNFINISHED.with(List.of(topic, keys.registry(), keys.processing(""))));
  }

  private long length() {
    return redis.call(topic, "LLEN", topic).number();
  }
}
