package dev.waybill.transport.spi;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a user probably meant. */
public final class Names {
  private static final int COMPARED_CHARACTERS = 100;

  private Names() {}

  /** The known name that takes the fewest edits to reach; empty only if none is known. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    String typed =
        name.substring(0, Math.min(name.length(), COMPARED_CHARACTERS)).toLowerCase(Locale.ROOT);
    return known.stream()
        .min(Comparator.comparingInt(each -> distance(typed, each.toLowerCase(Locale.ROOT))));
  }

  /** The sentence "Did you mean 'x'?", or nothing if no name is known. */
  public static String didYouMean(String name, Collection<String> known) {
    return nearest(name, known).map(nearest -> "Did you mean '" + nearest + "'?").orElse("");
  }

  /** Insertions and deletions only, so that an abbreviation is near its full name. */
  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int above = row[j + 1];
        row[j + 1] = from.charAt(i) == to.charAt(j) ? diagonal : 1 + Math.min(above, row[j]);
        diagonal = above;
      }
    }
    return row[to.length()];
  }
}
