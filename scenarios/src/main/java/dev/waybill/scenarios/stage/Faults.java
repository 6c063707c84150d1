package dev.waybill.scenarios.stage;

import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.results.FaultProof;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.roaringbitmap.RoaringBitmap;

/**
 * A cell's faults: when they were, which messages they could touch, and the proof that they fired.
 */
public final class Faults {
  private final HistoryWriter history;
  private final LongSupplier lastId;
  private final List<String> open = new ArrayList<>();
  private final List<Runnable> beforeHealing = new ArrayList<>();
  private final List<String> evidence = new ArrayList<>();
  private final List<String> misfires = new ArrayList<>();
  private final RoaringBitmap touchedByHealed = new RoaringBitmap();
  private final RoaringBitmap singledOut = new RoaringBitmap();
  private long safeThrough;
  private long openFrom;
  private long openedNanos;
  private int evidenceAtOpening;
  private long nanos;
  private int count;

  Faults(HistoryWriter history, LongSupplier lastId) {
    this.history = history;
    this.lastId = lastId;
  }

  /** A fault begins. One that begins during another is healed with it. */
  public void begin(String name) {
    if (open.isEmpty()) {
      openFrom = safeThrough + 1;
      openedNanos = System.nanoTime();
      evidenceAtOpening = evidence.size();
    }
    if (!open.contains(name)) {
      open.add(name);
      count++;
      history.fault(name);
    }
  }

  public boolean isOpen() {
    return !open.isEmpty();
  }

  /** No later fault may touch the messages up to this one. */
  public void safeThrough(long id) {
    safeThrough = Math.max(safeThrough, id);
  }

  /** Nor may the present one. */
  public void spare(long throughId) {
    safeThrough(throughId);
    openFrom = Math.max(openFrom, throughId + 1);
  }

  public void singleOut(long firstId, long lastId) {
    singledOut.add(firstId, lastId + 1);
  }

  public void prove(String sentence) {
    evidence.add(sentence.endsWith(".") ? sentence : sentence + ".");
  }

  /** The fault did not fire, so the cell cannot pass. */
  public void misfire(String reason) {
    misfires.add(reason);
  }

  /** Gathers evidence at the last moment of the present fault. */
  public void beforeHealing(Runnable gather) {
    beforeHealing.add(gather);
  }

  public void heal() {
    if (!isOpen()) {
      return;
    }
    nanos += System.nanoTime() - openedNanos;
    open.forEach(history::heal);
    beforeHealing.forEach(Runnable::run);
    beforeHealing.clear();
    if (evidence.size() == evidenceAtOpening) {
      misfire("Nothing shows that the fault '" + open.get(0) + "' fired.");
    }
    touchedByHealed.or(touched());
    open.clear();
  }

  /** The messages that any fault so far could touch. */
  public RoaringBitmap touched() {
    RoaringBitmap ids = touchedByHealed();
    if (isOpen() && openFrom <= lastId.getAsLong()) {
      ids.add(openFrom, lastId.getAsLong() + 1);
    }
    return ids;
  }

  /** How many messages the present fault could touch. */
  public long touchedNow() {
    return isOpen() ? lastId.getAsLong() + 1 - openFrom : 0;
  }

  RoaringBitmap touchedByHealed() {
    return touchedByHealed.clone();
  }

  public RoaringBitmap singledOut() {
    return singledOut.clone();
  }

  public int count() {
    return count;
  }

  public List<String> misfires() {
    return List.copyOf(misfires);
  }

  public FaultProof proof() {
    return new FaultProof(count > 0 && misfires.isEmpty(), Math.round(nanos / 1e6) / 1e3, evidence);
  }
}
