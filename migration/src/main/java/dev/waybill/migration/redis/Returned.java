package dev.waybill.migration.redis;

import dev.waybill.redis.streams.EntryId;
import dev.waybill.redis.streams.StreamEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The entries of a stream that were carried there from a Kafka topic, with the record that each
 * was.
 *
 * <p>They carry no mark of their own, so that consumers see the fields they always saw. This index
 * is a stream beside them, written in the same script: one entry for each batch, under the batch's
 * last id, whose field {@code v1} has a line {@code ID PARTITION OFFSET} for each.
 */
public record Returned(RedisKey stream, String kafkaTopic) {
  private static final int BATCHES_A_READ = 8;

  /** One entry and its record. */
  public record Link(EntryId id, int partition, long offset) {}

  String indexKey() {
    return stream.beside("from:" + kafkaTopic);
  }

  /** Visits those from {@code first} to {@code last}, in order. */
  public void forEach(EntryId first, EntryId last, Consumer<Link> visitor) {
    String from = first.toString();
    while (true) {
      List<StreamEntry> batches =
          StreamEntry.ofRange(
              stream.call("XRANGE", indexKey(), from, "+", "COUNT", BATCHES_A_READ));
      for (StreamEntry batch : batches) {
        linesOf(batch)
            .map(Returned::parse)
            .filter(link -> !link.id().isBefore(first) && !last.isBefore(link.id()))
            .forEach(visitor);
        if (!batch.id().isBefore(last)) {
          return;
        }
        from = "(" + batch.id();
      }
      if (batches.size() < BATCHES_A_READ) {
        return;
      }
    }
  }

  /** How many lie after {@code passed} and from {@code first} to {@code last}, trimmed or not. */
  public long countAfter(EntryId passed, EntryId first, EntryId last) {
    LongAdder count = new LongAdder();
    forEach(first, last, link -> count.add(passed.isBefore(link.id()) ? 1 : 0));
    return count.sum();
  }

  /** Those among a page of the stream's entries, by id. */
  Map<EntryId, Link> among(List<StreamEntry> page) {
    Map<EntryId, Link> links = new HashMap<>();
    if (!page.isEmpty()) {
      forEach(page.get(0).id(), page.get(page.size() - 1).id(), link -> links.put(link.id(), link));
    }
    return links;
  }

  private Stream<String> linesOf(StreamEntry batch) {
    return batch
        .message()
        .header("v1")
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The index '"
                        + indexKey()
                        + "' has a format that this Waybill cannot read. Upgrade it."))
        .text()
        .lines();
  }

  private static Link parse(String line) {
    String[] words = line.split(" ", -1);
    return new Link(EntryId.parse(words[0]), Integer.parseInt(words[1]), Long.parseLong(words[2]));
  }
}
