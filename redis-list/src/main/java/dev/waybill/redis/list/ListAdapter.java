package dev.waybill.redis.list;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.RedisAdapter;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.common.adapter.Risks;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Picks the sender and the feed that a URL's settings ask for. */
final class ListAdapter extends RedisAdapter {
  ListAdapter(TransportUrl url) {
    super(url);
  }

  @Override
  public Sender sender(String topic) {
    return senderTo(new ListDestination(topic, url), Replication.of(url));
  }

  @Override
  public Receiver receiver(Subscription subscription) {
    if (!pops()) {
      return receiverOf(List.of(new MoveFeed(server, subscription, url)));
    }
    // A crash loses all that was popped, so nothing is popped that no handler is free for.
    int inHand = Math.min(url.get(CommonSettings.BATCH), url.get(CommonSettings.CONCURRENCY));
    return receiverOf(List.of(new PopFeed(server, subscription, url)), inHand);
  }

  @Override
  public Inspection inspect(String topic, int oldest) {
    ListState state = ListState.read(server, topic);
    List<String> risks = new ArrayList<>(Risks.toStored(server, topic, Replication.of(url)));
    url.find(ListProvider.MAXLEN)
        .ifPresent(cap -> risks.add("maxlen=" + cap + " drops the oldest messages unhandled."));
    if (pops()) {
      risks.add("mode=pop removes a message before it is handled, so a crash loses it.");
    }
    Optional<Inspection.Group> group =
        state
            .group()
            .map(
                name ->
                    new Inspection.Group(
                        name,
                        OptionalLong.of(state.waiting()),
                        OptionalLong.of(state.pending()),
                        OptionalLong.of(state.stranded())));
    long alive = state.sessions().stream().filter(ListState.Session::alive).count();
    return new Inspection(
        pops() ? OptionalLong.empty() : OptionalLong.of(alive),
        OptionalLong.of(state.waiting() + state.pending()),
        group.stream().toList(),
        oldest == 0 ? List.of() : head(topic, oldest),
        risks);
  }

  @Override
  public void delete(String topic) {
    server.call(topic, Scripts.DELETE.with(new ListKeys(topic).forScript("")));
  }

  private List<Inspection.Stored> head(String topic, int count) {
    List<Inspection.Stored> head = new ArrayList<>();
    for (Reply item : server.call(topic, "LRANGE", topic, 0, count - 1).elements()) {
      Message message = url.get(Envelope.SETTING).decode(item.bytes());
      head.add(new Inspection.Stored(Integer.toString(head.size()), Optional.empty(), message));
    }
    return head;
  }

  private boolean pops() {
    return url.get(ListProvider.MODE) == ListProvider.Mode.POP;
  }
}
