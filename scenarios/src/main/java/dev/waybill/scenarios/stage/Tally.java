package dev.waybill.scenarios.stage;

import java.util.HashMap;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** Which messages are still awaited, and whether anything is happening. */
public final class Tally {
  private final RoaringBitmap confirmed = new RoaringBitmap();
  private final Map<String, RoaringBitmap> accounted = new HashMap<>();
  private long events;
  private long news;
  private long repeats;

  public synchronized void confirmed(long id) {
    confirmed.add((int) id);
    progress();
  }

  /** A group has handled or dead-lettered a message. */
  public synchronized void accounted(String group, long id) {
    events++;
    if (accounted.computeIfAbsent(group, unused -> new RoaringBitmap()).checkedAdd((int) id)) {
      news++;
    } else {
      repeats++;
    }
  }

  /** Something happened that brings the end nearer. */
  public synchronized void progress() {
    events++;
    news++;
  }

  public synchronized long confirmedCount() {
    return confirmed.getLongCardinality();
  }

  synchronized boolean awaitsNothing(String group, RoaringBitmap excused) {
    RoaringBitmap awaited =
        RoaringBitmap.andNot(confirmed, accounted.getOrDefault(group, new RoaringBitmap()));
    return excused.contains(awaited);
  }

  synchronized long repeats() {
    return repeats;
  }

  synchronized long events() {
    return events;
  }

  synchronized long news() {
    return news;
  }
}
