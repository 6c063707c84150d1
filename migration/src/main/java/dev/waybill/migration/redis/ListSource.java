package dev.waybill.migration.redis;

import dev.waybill.migration.MigrationException;
import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.connection.Refusal;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Consumes a List in numbered batches.
 *
 * <p>A script moves each batch to a staging list, where it stays until its number is committed in
 * the target. After a crash, the committed number says whether to copy it again or to drop it.
 */
public final class ListSource implements Source {
  private static final Script TAKE = Script.load(ListSource.class, "staging.lua", "take.lua");
  private static final Script FINISH = Script.load(ListSource.class, "staging.lua", "finish.lua");

  /** The end that producers push to. The copy takes from the other. */
  public enum End {
    LEFT,
    RIGHT
  }

  private final RedisKey list;
  private final End pushEnd;
  private final Envelope envelope;
  private final String target;
  private long committed;
  private long read;

  /** {@code target} names the topic or stream, since a List can be moved to only one. */
  public ListSource(RedisKey list, End pushEnd, Envelope envelope, String target) {
    this.list = list;
    this.pushEnd = pushEnd;
    this.envelope = envelope;
    this.target = target;
  }

  /** How many elements wait in the List and in its staging list. */
  public static long backlog(RedisKey list) {
    return list.call("LLEN", list.key()).number()
        + list.call("LLEN", list.beside("staging")).number();
  }

  /** The element that would be copied first. */
  public static Optional<Entry> oldest(RedisKey list, End pushEnd, Envelope envelope) {
    Reply element = list.call("LINDEX", list.key(), pushEnd == End.RIGHT ? 0 : -1);
    return element.isNull()
        ? Optional.empty()
        : Optional.of(entry(list, new EntryId(1, 0), envelope.decode(element.bytes())));
  }

  @Override
  public boolean isConsumed() {
    return true;
  }

  @Override
  public void resume(Optional<Position> position) {
    committed = position.map(reached -> Long.valueOf(reached.at())).orElse(0L);
    read = committed;
    call(FINISH);
  }

  @Override
  public Batch read() {
    Reply reply = call(TAKE);
    Reply staged = reply.at(1);
    read = staged.size() == 0 ? committed : committed + 1;
    List<Entry> entries = new ArrayList<>(staged.size());
    for (int i = 0; i < staged.size(); i++) {
      entries.add(entry(list, new EntryId(read, i), envelope.decode(staged.at(i).bytes())));
    }
    Position end = new Position(Long.toString(read), 0);
    return new Batch(entries, some -> Optional.empty(), end, reply.at(0).number(), List.of());
  }

  /** An element that is left out has no other home, so it is kept before the staging list goes. */
  @Override
  public void leftOut(Entry entry) {
    list.call("HSET", list.beside("skipped"), entry.id(), envelope.encode(entry.message()));
  }

  @Override
  public void committed(Position position) {
    long number = Long.parseLong(position.at());
    if (number > committed) {
      committed = number;
      call(FINISH);
    }
  }

  private Reply call(Script script) {
    List<String> keys = List.of(list.key(), list.beside("staging"), list.beside("batches"));
    Replies replies = list.send(Request.of(script.with(keys, committed, target, pushEnd))).join();
    Refusal refusal = replies.refusal(0);
    if (refusal != null && refusal.code().equals("MIGRATION")) {
      throw new MigrationException(refusal.explained().substring("MIGRATION ".length()));
    }
    return replies.last();
  }

  private static Entry entry(RedisKey list, EntryId id, Message message) {
    return new Entry(list.name(), id, Entry.NO_TIME, message, null, false);
  }
}
