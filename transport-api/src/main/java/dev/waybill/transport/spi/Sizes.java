package dev.waybill.transport.spi;

import dev.waybill.transport.spi.Units.Unit;

/** Sizes in bytes as users write them: {@code 100}, {@code 16KiB}, {@code 1MiB}. */
public final class Sizes {
  private static final Units BYTES =
      new Units(
          "a size such as 100, 16KiB or 1MiB",
          new Unit("", 1),
          new Unit("B", 1),
          new Unit("KiB", 1L << 10),
          new Unit("MiB", 1L << 20),
          new Unit("GiB", 1L << 30));

  private Sizes() {}

  /** Throws {@link IllegalArgumentException}, with examples, if the text is no size. */
  public static long parse(String text) {
    return BYTES.parse(text);
  }

  /** Writes the largest unit that is exact. */
  public static String format(long bytes) {
    return BYTES.format(bytes);
  }
}
