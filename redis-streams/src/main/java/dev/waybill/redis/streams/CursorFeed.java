package dev.waybill.redis.streams;

import dev.waybill.redis.common.adapter.Step;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads with XREAD from a group's saved cursor, which an ack moves past the entries that are all
 * acknowledged. One member holds a lease and reads; the others stand by.
 */
final class CursorFeed extends MemberFeed<Cursor.Read> {
  private final String token = UUID.randomUUID().toString();
  private final int batch;

  /** Everything read since the saved cursor, in order. */
  private final Queue<Cursor.Read> unsaved = new ArrayDeque<>();

  /** Null while standing by. */
  private @Nullable Cursor cursor;

  // The last reader may have handed out this many entries, none of them after this id.
  private long repeatsLeft;
  private EntryId lastRepeat = EntryId.ZERO;

  CursorFeed(RedisServer server, Partition partition, Member member, TransportUrl url) {
    super(server, partition, member, url, Cursor.Read.class);
    batch = url.get(CommonSettings.BATCH);
  }

  @Override
  protected Step join(Link link) {
    standBy();
    return acquire();
  }

  @Override
  protected Step read(int room) {
    Cursor from = cursor;
    if (from == null) {
      return acquire();
    }
    // Acks behind one that is outstanding are not saved, so they still count against the batch.
    int count = Math.min(room, batch - unsaved.size());
    Request request = sweeps.takeTurn() ? thenTrim(hold()) : hold();
    if (count > 0) {
      request.then(from.xread(count, BLOCK)).blockingFor(BLOCK);
    }
    return new Step(request, replies -> took(from, replies, count > 0));
  }

  @Override
  protected void acknowledge(List<Cursor.Read> deliveries) {
    deliveries.forEach(delivery -> delivery.acknowledged = true);
    Cursor.Read last = null;
    int saved = 0;
    for (; !unsaved.isEmpty() && unsaved.peek().acknowledged; saved++) {
      last = unsaved.remove();
    }
    if (last != null) {
      settle(run(Scripts.CURSOR_SAVE, last.rawId, last.ordinal), saved);
    }
  }

  @Override
  protected void release(List<Cursor.Read> deliveries) {
    Cursor.repeat(deliveries, inbox);
  }

  @Override
  protected void renew() {
    if (cursor != null && server.send(key, hold()).join().last().size() == 0) {
      standBy();
    }
  }

  @Override
  protected void leave() {
    long handedOut = Math.max(unsaved.size(), repeatsLeft);
    settle(thenTrim(run(Scripts.CURSOR_LEAVE, handedOut)), unsaved.size());
  }

  /** Only a newcomer replaces its namesake, or two live ones would take turns for ever. */
  private Step acquire() {
    return new Step(
        run(Scripts.CURSOR_ACQUIRE, member.name(), leaseMillis, batch, !hasJoinedBefore()),
        replies -> acquired(replies.last()));
  }

  private void acquired(Reply reply) {
    if (reply.size() == 0) {
      pause(BLOCK);
      return;
    }
    noteCreation(reply.at(0));
    cursor = new Cursor(partition, EntryId.parse(reply.at(1).bytes()), reply.at(2).number());
    repeatsLeft = reply.at(3).number();
    lastRepeat = EntryId.parse(reply.at(4).bytes());
  }

  private void took(Cursor from, Replies replies, boolean didRead) {
    Reply extent = replies.get(0);
    if (extent.size() == 0 || from != cursor) {
      standBy();
    } else if (!didRead) {
      pause(BLOCK.dividedBy(10));
    } else if (from.check(StreamExtent.of(extent), inbox)) {
      for (Cursor.Read read : from.advance(replies.last())) {
        if (repeatsLeft > 0) {
          read.repeated = !lastRepeat.isBefore(read.id());
          repeatsLeft = read.repeated ? repeatsLeft - 1 : 0;
        }
        unsaved.add(read);
        inbox.offer(read);
      }
    }
  }

  private void standBy() {
    cursor = null;
    unsaved.clear();
    inbox.revokeAll();
  }

  private Request hold() {
    return run(Scripts.CURSOR_HOLD, leaseMillis);
  }

  private Request run(Script script, Object... more) {
    List<String> keys = List.of(key, partition.cursorLease(member.group()));
    return Request.of(script.with(keys, member.group(), token, List.of(more)));
  }
}
