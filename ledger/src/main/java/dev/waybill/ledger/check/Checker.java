package dev.waybill.ledger.check;

import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import java.util.EnumSet;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Counts what went wrong in a history. */
public final class Checker {
  private Checker() {}

  /** Judges a history in two passes, keeping about five bytes for each message. */
  public static Findings check(History history) {
    // Publishes come first, since a message is often handled before its confirmation arrives.
    Publishes publishes = Publishes.of(history);
    PerGroup<GroupTally> tallies = new PerGroup<>(name -> new GroupTally(name, publishes));
    history.replay(
        EnumSet.range(EventKind.SUBSCRIBED, EventKind.DEAD_LETTERED),
        event -> tallies.of(event.actor()).record(event));

    List<GroupTally> groups =
        tallies.all().isEmpty() ? List.of(new GroupTally("", publishes)) : tallies.all();
    RoaringBitmap confirmed = publishes.confirmed();
    RoaringBitmap rejected = publishes.rejected();
    RoaringBitmap unknown = publishes.sent();
    unknown.andNot(confirmed);
    unknown.andNot(rejected);
    return new Findings(
        confirmed,
        rejected,
        unknown,
        groups.stream().map(group -> group.findings(confirmed)).toList());
  }
}
