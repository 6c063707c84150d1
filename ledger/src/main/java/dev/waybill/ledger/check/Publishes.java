package dev.waybill.ledger.check;

import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.packed.PackedLongs;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.EnumSet;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/** How each message's publishing ended, and its place among its producer's messages of one key. */
final class Publishes {
  private static final int PAGE_SIZE = 1 << 12;

  private static final int SENT = 1;
  private static final int AWAITS_ANSWER = 2;
  private static final int ANSWERED = 4;
  private static final int CONFIRMED = 8;
  private static final int CONFIRMED_FIRST = 16;
  private static final int UNKNOWN = 32;

  private byte[][] states = new byte[1][];
  private final Int2IntOpenHashMap furtherOpenAttempts = new Int2IntOpenHashMap();
  private final Long2IntOpenHashMap laneNumbers = new Long2IntOpenHashMap();
  private final PackedLongs lanes = new PackedLongs();
  private final PackedLongs places = new PackedLongs();
  private int sent;

  private Publishes() {
    laneNumbers.defaultReturnValue(-1);
  }

  static Publishes of(History history) {
    Publishes publishes = new Publishes();
    history.replay(EnumSet.range(EventKind.SEND, EventKind.UNKNOWN), publishes::record);
    return publishes;
  }

  /** Whether the broker may have been given this message. */
  boolean mayExist(int id) {
    return (state(id) & (CONFIRMED | UNKNOWN | AWAITS_ANSWER)) != 0;
  }

  /** Whether this message has a place in the order: any other may rightly land late. */
  boolean isOrdered(int id) {
    return (state(id) & CONFIRMED_FIRST) != 0;
  }

  /** A number for the message's producer and key, within which order matters. */
  int lane(int id) {
    return (int) lanes.get(id);
  }

  /** How many messages were first sent before this one. */
  int place(int id) {
    return (int) places.get(id);
  }

  RoaringBitmap confirmed() {
    return where(CONFIRMED, CONFIRMED);
  }

  RoaringBitmap rejected() {
    return where(SENT | CONFIRMED | UNKNOWN | AWAITS_ANSWER, SENT);
  }

  RoaringBitmap sent() {
    return where(SENT, SENT);
  }

  private void record(Event event) {
    int id = event.id();
    byte[] page = page(id / PAGE_SIZE);
    int state = page[id % PAGE_SIZE];
    if (state == 0) {
      lanes.set(id, laneOf(event));
      places.set(id, sent++);
    }
    state = event.kind() == EventKind.SEND ? begin(id, state) : answer(id, state, event.kind());
    page[id % PAGE_SIZE] = (byte) (state | SENT);
  }

  private int begin(int id, int state) {
    if ((state & AWAITS_ANSWER) != 0) {
      furtherOpenAttempts.addTo(id, 1);
    }
    return state | AWAITS_ANSWER;
  }

  private int answer(int id, int before, EventKind outcome) {
    int state = before | ANSWERED;
    if (furtherOpenAttempts.get(id) > 0) {
      furtherOpenAttempts.addTo(id, -1);
    } else {
      state &= ~AWAITS_ANSWER;
    }
    if (outcome == EventKind.CONFIRMED) {
      return state | CONFIRMED | ((before & ANSWERED) == 0 ? CONFIRMED_FIRST : 0);
    }
    return outcome == EventKind.UNKNOWN ? state | UNKNOWN : state;
  }

  private int laneOf(Event event) {
    long pair = (long) event.actor().number() << Integer.SIZE | Integer.toUnsignedLong(event.key());
    int lane = laneNumbers.get(pair);
    if (lane < 0) {
      lane = laneNumbers.size();
      laneNumbers.put(pair, lane);
    }
    return lane;
  }

  private byte[] page(int number) {
    if (number >= states.length) {
      states = Arrays.copyOf(states, number * 2);
    }
    if (states[number] == null) {
      states[number] = new byte[PAGE_SIZE];
    }
    return states[number];
  }

  private int state(int id) {
    int number = id / PAGE_SIZE;
    return number < states.length && states[number] != null ? states[number][id % PAGE_SIZE] : 0;
  }

  private RoaringBitmap where(int mask, int wanted) {
    RoaringBitmapWriter<RoaringBitmap> ids = RoaringBitmapWriter.writer().constantMemory().get();
    for (int number = 0; number < states.length; number++) {
      byte[] page = states[number];
      for (int slot = 0; page != null && slot < PAGE_SIZE; slot++) {
        if ((page[slot] & mask) == wanted) {
          ids.add(number * PAGE_SIZE + slot);
        }
      }
    }
    return ids.get();
  }
}
