package dev.waybill.migration.redis;

import static java.util.Objects.requireNonNull;

import dev.waybill.migration.MigrationException;
import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.Copies;
import dev.waybill.migration.copy.Copies.Stored;
import dev.waybill.migration.copy.Layout;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.copy.StoredJson;
import dev.waybill.migration.copy.Target;
import dev.waybill.migration.kafka.KafkaPartitions;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Fields;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Message;
import dev.waybill.transport.TransportException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Appends to a stream. One script checks the owner, adds the entries and stores the checkpoint.
 *
 * <p>Entries from Kafka get exactly their fields, and their origins go in {@link Returned}. Any
 * others are stored as the Streams adapter would store them.
 */
public final class StreamTarget implements Target {
  private static final Script APPEND = Script.load(StreamTarget.class, "append.lua");
  private static final int MOST_ENTRIES = 1000;
  private static final long MOST_BYTES = 4 << 20;

  /** Lua passes at most 8,000 arguments to one command. */
  private static final int MOST_FIELDS = 3900;

  private final RedisKey stream;
  private final String source;
  private final Optional<Returned> returned;
  private final Replication replication;
  private final List<Object> arguments = new ArrayList<>();
  private int entries;
  private long bytes;

  /** {@code kafkaTopic} is the source, if that is a Kafka topic. */
  public StreamTarget(
      RedisKey stream, String source, Optional<String> kafkaTopic, Replication replication) {
    this.stream = stream;
    this.source = source;
    this.returned = kafkaTopic.map(topic -> new Returned(stream, topic));
    this.replication = replication;
  }

  @Override
  public Optional<Checkpoint> checkpoint() {
    Reply stored = stream.call("HGET", stateKey(), "checkpoint");
    return stored.isNull()
        ? Optional.empty()
        : Optional.of(StoredJson.read(stored.bytes(), Checkpoint.class, stateKey()));
  }

  @Override
  public Optional<Checkpoint> claim(String owner) {
    close();
    // A script that fails halfway is not undone, so find out now what could fail it.
    if (!stream.existsAs("stream")
        && checkpoint().filter(found -> found.copied() > 0).isPresent()) {
      throw new MigrationException(
          "The stream '"
              + stream.key()
              + "' is gone, with all that was copied to it. To start again, delete '"
              + stateKey()
              + "'.");
    }
    stream.call("XLEN", indexKey());
    stream.call("HSET", stateKey(), "owner", owner);
    return checkpoint();
  }

  @Override
  public Layout layout(Mapping mapping) {
    return new Layout(mapping.keyField(), mapping.valueField(), Partitioner.MURMUR2, 1, "");
  }

  @Override
  public void check(Message message) {
    if (message.headers().size() > MOST_FIELDS) {
      throw new UnfitEntryException(
          "has "
              + message.headers().size()
              + " fields, and at most "
              + MOST_FIELDS
              + " can be copied",
          "Name a --value-field");
    }
  }

  @Override
  public void add(Entry origin, Message message) {
    List<byte[]> fields =
        returned.isPresent()
            ? new Fields(message.headers()).alternating()
            : StreamEntry.fieldsOf(message);
    arguments.add(
        returned.isPresent()
            ? KafkaPartitions.numberIn(origin.source()) + " " + origin.id().millis()
            : "");
    arguments.add(fields.size());
    arguments.add(fields);
    entries++;
    bytes += message.size();
  }

  @Override
  public boolean isFull() {
    return entries >= MOST_ENTRIES || bytes >= MOST_BYTES;
  }

  @Override
  public Checkpoint commit(Checkpoint checkpoint) {
    // Scripts here run even when Redis is out of memory. This write is refused then, and stops the
    // copy filling it.
    stream.call("HSET", stateKey(), "format", StoredJson.FORMAT);
    Request request =
        Request.of(
            APPEND.with(
                List.of(stream.key(), stateKey(), indexKey()),
                checkpoint.owner(),
                StoredJson.write(checkpoint),
                arguments));
    if (replication.isRequired()) {
      request
          .then("WAIT", replication.replicas(), replication.patience().toMillis())
          .blockingFor(replication.patience());
    }
    close();
    Replies replies = stream.send(request).join();
    if (replies.get(0).number() == 0) {
      throw MigrationException.takenOver();
    }
    if (replication.isRequired() && replies.last().number() < replication.replicas()) {
      throw new TransportException(
          "Fewer than "
              + replication.replicas()
              + " replicas have the entries copied to '"
              + stream.key()
              + "'. Check the replicas.");
    }
    return checkpoint;
  }

  @Override
  public Copies copiesOf(String name, Checkpoint checkpoint) {
    if (!stream.existsAs("stream")) {
      return () -> null;
    }
    EntryId end = stream.streamInfo().last();
    Source pages = StreamSource.after(EntryId.ZERO, stream, Optional.empty());
    Iterator<Stored> copies =
        Batch.pagesOf(pages)
            .takeWhile(page -> page.isEmpty() || !end.isBefore(page.get(0).id()))
            .flatMap(page -> copiesIn(page, name))
            .iterator();
    return () -> copies.hasNext() ? copies.next() : null;
  }

  @Override
  public void close() {
    arguments.clear();
    entries = 0;
    bytes = 0;
  }

  private Stream<Stored> copiesIn(List<Entry> page, String name) {
    if (returned.isEmpty()) {
      return page.stream()
          .flatMap(
              entry ->
                  Stream.ofNullable(Origin.of(entry.message()))
                      .filter(origin -> origin.source().equals(name))
                      .map(origin -> new Stored(origin.id(), entry.message(), false)));
    }
    List<StreamEntry> stored = page.stream().map(entry -> requireNonNull(entry.stored())).toList();
    Map<EntryId, Returned.Link> links = returned.get().among(stored);
    return stored.stream()
        .flatMap(
            entry ->
                Stream.ofNullable(links.get(entry.id()))
                    .filter(link -> link.partition() == KafkaPartitions.numberIn(name))
                    .map(
                        link ->
                            new Stored(
                                new EntryId(link.offset(), 0),
                                Conversion.asMessage(Fields.of(entry.fields())),
                                false)));
  }

  private String stateKey() {
    return stream.beside("copy:" + source);
  }

  private String indexKey() {
    return returned.map(Returned::indexKey).orElse(stream.key());
  }
}
