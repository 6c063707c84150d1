package dev.waybill.migration.redis;

import static java.util.Objects.requireNonNull;

import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Copies what a channel passes on while it is subscribed. What it misses is gone, and reported. */
public final class ChannelSource implements Source {
  private static final int MOST_ENTRIES = 20_000;
  private static final long MOST_BYTES = 8 << 20;

  private final Transport transport;
  private final String channel;
  private final String name;
  private final List<String> gaps = new ArrayList<>();
  private @Nullable Receiver receiver;
  private @Nullable Batch uncommitted;
  private long committed;

  /** Takes over the transport, and closes it. */
  public ChannelSource(Transport transport, String channel, String name) {
    this.transport = transport;
    this.channel = channel;
    this.name = name;
  }

  @Override
  public boolean isConsumed() {
    return true;
  }

  @Override
  public boolean keepsEntries() {
    return false;
  }

  @Override
  public void resume(Optional<Position> position) {
    position.ifPresent(this::committed);
    if (receiver == null) {
      receiver = transport.receiver(Subscription.broadcast(channel));
      position.ifPresent(
          earlier ->
              gaps.add(
                  "Gap: whatever " + name + " passed on since the last copy stopped is lost."));
    }
  }

  @Override
  public Batch read() {
    if (uncommitted != null) {
      return uncommitted;
    }
    List<Entry> entries = new ArrayList<>();
    long bytes = 0;
    boolean more = true;
    while (more && entries.size() < MOST_ENTRIES && bytes < MOST_BYTES) {
      List<Delivery> deliveries = fetch();
      more = !deliveries.isEmpty();
      for (Delivery delivery : deliveries) {
        bytes += delivery.message().size();
        entries.add(
            new Entry(
                name,
                new EntryId(committed + 1, entries.size()),
                System.currentTimeMillis(),
                delivery.message(),
                null,
                false));
      }
    }
    Position end = new Position(Long.toString(entries.isEmpty() ? committed : committed + 1), 0);
    Batch batch =
        new Batch(entries, some -> Optional.of(end), end, more ? 1 : 0, List.copyOf(gaps));
    uncommitted = entries.isEmpty() && gaps.isEmpty() ? null : batch;
    gaps.clear();
    return batch;
  }

  @Override
  public void committed(Position position) {
    committed = Long.parseLong(position.at());
    if (uncommitted != null && uncommitted.end().equals(position)) {
      uncommitted = null;
    }
  }

  @Override
  public void close() {
    transport.close();
  }

  private List<Delivery> fetch() {
    try {
      Fetched fetched = requireNonNull(receiver).fetch(Duration.ofMillis(1));
      fetched.gaps().forEach(gap -> gaps.add("Gap in " + name + ": " + gap.reason()));
      receiver.acknowledge(fetched.deliveries());
      return fetched.deliveries();
    } catch (TransportException e) {
      return List.of(); // The adapter reconnects, and then reports the gap.
    }
  }
}
