package dev.waybill.ledger.packed;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A number for each message, in about two bytes where neighbours have similar ones. A page holds
 * distances from its first value, and widens when one does not fit.
 */
public final class PackedLongs {
  private static final int PAGE_BITS = 12;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private @Nullable Page[] pages = new Page[1];

  /** Sets the value at an index that is not negative. */
  public void set(int index, long value) {
    int number = index >>> PAGE_BITS;
    if (number >= pages.length) {
      pages = Arrays.copyOf(pages, number * 2);
    }
    Page page = pages[number];
    if (page == null) {
      page = new Page(value);
      pages[number] = page;
    }
    page.set(index % PAGE_SIZE, value);
  }

  /** The value at an index that was set. */
  public long get(int index) {
    return requireNonNull(pages[index >>> PAGE_BITS]).get(index % PAGE_SIZE);
  }

  /** A distance is the sum of its parts; the wider ones exist only where one was needed. */
  private static final class Page {
    private final long base;
    private final short[] low = new short[PAGE_SIZE];
    private short @Nullable [] middle;
    private int @Nullable [] high;

    Page(long base) {
      this.base = base;
    }

    void set(int slot, long value) {
      long rest = value - base;
      low[slot] = (short) rest;
      rest = (rest - (short) rest) >> Short.SIZE;
      if (middle == null && rest != 0) {
        middle = new short[PAGE_SIZE];
      }
      if (middle != null) {
        middle[slot] = (short) rest;
        rest = (rest - (short) rest) >> Short.SIZE;
      }
      if (high == null && rest != 0) {
        high = new int[PAGE_SIZE];
      }
      if (high != null) {
        high[slot] = (int) rest;
      }
    }

    long get(int slot) {
      return base
          + low[slot]
          + (middle == null ? 0 : (long) middle[slot] << Short.SIZE)
          + (high == null ? 0 : (long) high[slot] << Integer.SIZE);
    }
  }
}
