package dev.waybill.ledger.check;

import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.EventKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import org.roaringbitmap.RoaringBitmap;

/** Follows one group's handlings in order. */
final class GroupTally {
  private final String name;
  private final Publishes publishes;
  private final RoaringBitmap handled = new RoaringBitmap();
  private final RoaringBitmap duplicated = new RoaringBitmap();
  private final RoaringBitmap reordered = new RoaringBitmap();
  private final RoaringBitmap unexpected = new RoaringBitmap();
  private final RoaringBitmap deadLettered = new RoaringBitmap();
  private final Int2IntOpenHashMap latestPlaceByLane = new Int2IntOpenHashMap(2);
  private long duplicates;

  GroupTally(String name, Publishes publishes) {
    this.name = name;
    this.publishes = publishes;
  }

  void record(Event event) {
    if (event.kind() == EventKind.HANDLED) {
      handle(event.id());
    } else if (event.kind() == EventKind.DEAD_LETTERED) {
      deadLettered.add(event.id());
    }
  }

  GroupFindings findings(RoaringBitmap confirmed) {
    RoaringBitmap lost = RoaringBitmap.andNot(confirmed, handled);
    lost.andNot(deadLettered);
    return new GroupFindings(
        name, handled, lost, duplicated, duplicates, reordered, unexpected, deadLettered);
  }

  private void handle(int id) {
    if (!handled.checkedAdd(id)) {
      duplicates++;
      duplicated.add(id);
    } else if (publishes.isOrdered(id)) {
      int lane = publishes.lane(id);
      int place = publishes.place(id);
      if (place < latestPlaceByLane.get(lane)) {
        reordered.add(id);
      } else {
        latestPlaceByLane.put(lane, place);
      }
    } else if (!publishes.mayExist(id)) {
      unexpected.add(id);
    }
  }
}
