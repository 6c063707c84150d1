package dev.waybill.migration.copy;

import dev.waybill.migration.mapping.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * What one read of a source brought.
 *
 * @param positionAfter where the source stands after that many of the entries, 1 or more; empty if
 *     the batch is indivisible
 * @param end where it stands after all of them, and anything else that the read passed
 * @param remaining how many more the source holds
 * @param gaps a sentence for each loss that was noticed, and that does not stop the copy
 */
public record Batch(
    List<Entry> entries,
    IntFunction<Optional<Position>> positionAfter,
    Position end,
    long remaining,
    List<String> gaps) {
  /** A source's entries until it has no more, read as they are needed. */
  public static Stream<Entry> entriesOf(Source source) {
    return pagesOf(source).flatMap(List::stream);
  }

  /** The same, a read at a time. */
  public static Stream<List<Entry>> pagesOf(Source source) {
    return Stream.iterate(
            Optional.of(source.read()),
            Optional::isPresent,
            last -> last.filter(batch -> batch.remaining > 0).map(batch -> source.read()))
        .map(batch -> batch.orElseThrow().entries);
  }
}
