package dev.waybill.redis.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.waybill.redis.common.adapter.Step;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Reads as a member of a consumer group.
 *
 * <p>Entries left pending, under this name or by a member that fell silent, are first adopted,
 * which counts no delivery, and then claimed one at a time before anything new is read. So an entry
 * that kills its consumer raises only its own count.
 *
 * <p>The sole reader of an assigned partition also hands out nothing that would overtake an entry
 * which a predecessor of another name still holds.
 */
final class GroupFeed extends MemberFeed<GroupFeed.Counted> {
  private static final byte[] XACK = "XACK".getBytes(UTF_8);

  static final class Counted extends StreamDelivery {
    private final int deliveries;

    private Counted(Partition partition, StreamEntry entry, int deliveries) {
      super(partition, entry);
      this.deliveries = deliveries;
    }

    @Override
    public OptionalInt deliveryCount() {
      return OptionalInt.of(deliveries);
    }
  }

  private final NavigableSet<EntryId> adopted = new TreeSet<>();
  private final boolean soleReader;
  private boolean moreToAdopt;
  private Optional<EntryId> heldByPredecessor = Optional.empty();

  GroupFeed(RedisServer server, Partition partition, Member member, TransportUrl url) {
    super(server, partition, member, url, Counted.class);
    soleReader = url.isSet(StreamSettings.ASSIGN);
  }

  @Override
  protected Step join(Link link) {
    return new Step(
        run(Scripts.GROUP_JOIN),
        replies -> {
          noteCreation(replies.last().at(0));
          adopt(replies.last().at(1));
          expectLeftovers();
        });
  }

  @Override
  protected Step read(int room) {
    if (sweeps.takeTurn() || (adopted.isEmpty() && moreToAdopt) || awaitsPredecessor()) {
      return whileGroupExists(
          thenTrim(run(Scripts.GROUP_SWEEP, leaseMillis, moreToAdopt)), this::swept);
    }
    return adopted.isEmpty() ? readNew(room) : redeliver(adopted.first());
  }

  @Override
  protected void acknowledge(List<Counted> deliveries) {
    Request request = new Request(128 + 32 * deliveries.size()).begin(3 + deliveries.size());
    request.word(XACK).word(key.getBytes(UTF_8)).word(member.group().getBytes(UTF_8));
    deliveries.forEach(delivery -> request.word(delivery.rawId));
    settle(request, deliveries.size());
  }

  @Override
  protected void release(List<Counted> deliveries) {
    settle(run(Scripts.GROUP_RELEASE, rawIds(deliveries)), deliveries.size());
    expectLeftovers();
  }

  @Override
  protected void renew() {
    List<Counted> held = inbox.unsettled();
    if (!held.isEmpty()) {
      Reply reply = server.send(key, run(Scripts.GROUP_RENEW, rawIds(held))).join().last();
      Set<EntryId> lost = Set.copyOf(ids(reply));
      inbox.revoke(delivery -> lost.contains(delivery.id()));
    }
  }

  @Override
  protected void leave() {
    settle(thenTrim(run(Scripts.GROUP_LEAVE)), inbox.unsettled().size());
  }

  private boolean awaitsPredecessor() {
    return heldByPredecessor
        .filter(id -> adopted.isEmpty() || id.isBefore(adopted.first()))
        .isPresent();
  }

  private void expectLeftovers() {
    moreToAdopt = true;
    sweeps.dueNow();
  }

  private Step readNew(int room) {
    Request request =
        run(Scripts.GROUP_MISSED)
            .then(
                List.of("XREADGROUP", "GROUP", member.group(), member.name()),
                List.of("COUNT", room, "BLOCK", BLOCK.toMillis(), "STREAMS", key, ">"))
            .blockingFor(BLOCK);
    Consumer<Replies> offerEntries =
        unlessGroupIsGone(
            replies -> {
              for (StreamEntry entry : StreamEntry.ofRead(replies.last())) {
                inbox.offer(new Counted(partition, entry, 1));
              }
            });
    return new Step(
        request,
        replies -> {
          // First, since Redis will not tell again, whatever became of the read.
          long missed = replies.get(0).number();
          if (missed != 0) {
            inbox.report(Gaps.trimmedUnread(partition, missed));
          }
          offerEntries.accept(replies);
        });
  }

  private Step redeliver(EntryId id) {
    return whileGroupExists(
        run(Scripts.GROUP_REDELIVER, id),
        replies -> {
          Reply claim = replies.last();
          adopted.remove(id);
          if (claim.size() == 2) {
            int deliveries = (int) Math.min(claim.at(0).number(), Integer.MAX_VALUE);
            inbox.offer(new Counted(partition, new StreamEntry(claim.at(1)), deliveries));
          } else if (claim.size() == 1) {
            inbox.report(Gaps.trimmedPending(partition, List.of(id)));
          }
        });
  }

  private void swept(Replies replies) {
    Reply sweep = replies.get(0);
    adopt(sweep.at(0));
    List<EntryId> trimmed = ids(sweep.at(1));
    if (!trimmed.isEmpty()) {
      trimmed.forEach(adopted::remove);
      inbox.report(Gaps.trimmedPending(partition, trimmed));
    }
    moreToAdopt = sweep.at(2).number() == 1;
    heldByPredecessor = soleReader ? ids(sweep.at(3)).stream().findFirst() : Optional.empty();
    if (awaitsPredecessor()) {
      pause(BLOCK);
    }
    replies.last();
  }

  private void adopt(Reply ids) {
    if (ids.size() > 0) {
      Set<EntryId> inHand = inbox.unsettled().stream().map(Counted::id).collect(toSet());
      ids(ids).stream().filter(id -> !inHand.contains(id)).forEach(adopted::add);
    }
  }

  private Step whileGroupExists(Request request, Consumer<Replies> then) {
    return new Step(request, unlessGroupIsGone(then));
  }

  private Consumer<Replies> unlessGroupIsGone(Consumer<Replies> then) {
    return replies -> {
      if (replies.refusedAny("NOGROUP") || replies.refusedAny("UNBLOCKED")) {
        adopted.clear();
        rejoin();
      } else {
        then.accept(replies);
      }
    };
  }

  private Request run(Script script, Object... more) {
    return Request.of(script.with(List.of(key), member.group(), member.name(), List.of(more)));
  }

  private static List<byte[]> rawIds(List<Counted> deliveries) {
    return deliveries.stream().map(delivery -> delivery.rawId).toList();
  }

  private static List<EntryId> ids(Reply reply) {
    return reply.elements().stream().map(id -> EntryId.parse(id.bytes())).toList();
  }
}
