package dev.waybill.redis.common.adapter;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Gap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One feed's account: deliveries that are ready to be fetched, those that the application holds,
 * and the news that goes with them. The receiver's thread only.
 */
public final class Inbox<D extends FeedDelivery> {
  /** How large a reply should be at most, judging by the messages seen so far. */
  private static final long READ_BYTES = 2 * 1024 * 1024;

  private static final int FIRST_READ = 32;

  /** Lua cannot pass many more to one command. */
  private static final int LARGEST_READ = 4096;

  private final Class<D> type;
  private final Deque<D> ready = new ArrayDeque<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final List<Delivery> revoked = new ArrayList<>();

  /** Settled deliveries stay here until they are the most, which spares a lookup for each ack. */
  private final List<D> handedOut = new ArrayList<>();

  private int held;
  private int readSize = FIRST_READ;

  Inbox(Class<D> type) {
    this.type = type;
  }

  /** Adds a delivery that came from Redis. */
  public void offer(D delivery) {
    ready.add(delivery);
  }

  /** Adds released deliveries again, in their place among those that are ready. */
  public void offerAgain(List<D> deliveries, Comparator<D> order) {
    forgetSettled();
    List<D> all = new ArrayList<>(deliveries);
    all.addAll(ready);
    all.sort(order);
    ready.clear();
    ready.addAll(all);
  }

  public void report(Gap gap) {
    gaps.add(gap);
  }

  /** What is held, in the order fetched, and then what is ready. */
  public List<D> unsettled() {
    forgetSettled();
    List<D> all = new ArrayList<>(handedOut);
    all.addAll(ready);
    return all;
  }

  /** Gives up deliveries that are no longer this consumer's. */
  public void revoke(Predicate<D> lost) {
    ready.removeIf(lost);
    revoked.addAll(settle(handedOut.stream().filter(lost).toList()));
  }

  public void revokeAll() {
    revoke(delivery -> true);
  }

  boolean hasReady() {
    return !ready.isEmpty();
  }

  int held() {
    return held;
  }

  /** How many messages to ask for, so that large ones do not fill the heap. */
  int readSize() {
    return readSize;
  }

  /** Hands out up to this many deliveries and all news, or null if there is neither. */
  @Nullable Fetched take(int most) {
    int count = Math.max(0, Math.min(most, ready.size()));
    if (count == 0 && gaps.isEmpty() && revoked.isEmpty()) {
      return null;
    }
    Fetched fetched = new Fetched(handOut(count), List.copyOf(gaps), takeRevoked());
    gaps.clear();
    return fetched;
  }

  /** Hands out all that is ready, and leaves the news. */
  List<Delivery> takeRemaining() {
    return handOut(ready.size());
  }

  private List<Delivery> handOut(int count) {
    List<Delivery> deliveries = new ArrayList<>(count);
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      D delivery = ready.remove();
      delivery.heldBy = this;
      handedOut.add(delivery);
      deliveries.add(delivery);
      bytes += delivery.message().size();
    }
    held += count;
    if (count > 0) {
      readSize = (int) Math.max(1, Math.min(LARGEST_READ, READ_BYTES * count / (bytes + 1)));
    }
    return deliveries;
  }

  List<Gap> untoldGaps() {
    return gaps;
  }

  List<Delivery> takeRevoked() {
    List<Delivery> lost = List.copyOf(revoked);
    revoked.clear();
    return lost;
  }

  /** Stops holding these deliveries, and returns those among them that were held here. */
  List<D> settle(List<? extends Delivery> deliveries) {
    List<D> settled = new ArrayList<>(deliveries.size());
    for (Delivery delivery : deliveries) {
      if (delivery instanceof FeedDelivery ours && ours.heldBy == this) {
        ours.heldBy = null;
        settled.add(type.cast(ours));
      }
    }
    held -= settled.size();
    if (held == 0) {
      handedOut.clear();
    } else if (handedOut.size() > 2 * held) {
      forgetSettled();
    }
    return settled;
  }

  private void forgetSettled() {
    handedOut.removeIf(delivery -> delivery.heldBy == null);
  }
}
