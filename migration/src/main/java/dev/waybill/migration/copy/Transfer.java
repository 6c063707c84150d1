package dev.waybill.migration.copy;

import dev.waybill.migration.MigrationException;
import dev.waybill.migration.mapping.BatchDigest;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.transport.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One claim's work: moves batches from the source to the target, and counts what is committed. */
final class Transfer {
  private final Source source;
  private final Target target;
  private final Conversion conversion;
  private final CopyOptions options;
  private final CopyListener listener;
  private final String owner;

  private Checkpoint checkpoint;
  private Optional<Position> position;
  private boolean ownFields;
  private boolean finished;
  private long added;
  private long passedOver;
  private long remaining;
  private final List<Entry> skipped = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();

  Transfer(
      Source source,
      Target target,
      Conversion conversion,
      CopyOptions options,
      CopyListener listener,
      String owner,
      Checkpoint from) {
    this.source = source;
    this.target = target;
    this.conversion = conversion;
    this.options = options;
    this.listener = listener;
    this.owner = owner;
    checkpoint = from;
    position = from.position();
    ownFields = from.ownFields();
  }

  /** Whether the source has been read beyond the committed checkpoint. */
  boolean hasMoved() {
    return !position.equals(checkpoint.position()) || !gaps.isEmpty();
  }

  /**
   * Adds a batch to the open transaction.
   *
   * @throws MigrationException at an entry that cannot be copied, having added those before it
   *     unless the batch is indivisible
   */
  void add(Batch batch) {
    List<Entry> origins = new ArrayList<>(batch.entries().size());
    List<Message> messages = new ArrayList<>(batch.entries().size());
    gaps.addAll(batch.gaps());
    int done = 0;
    for (Entry entry : batch.entries()) {
      try {
        convert(entry, origins, messages);
        done++;
      } catch (UnfitEntryException e) {
        long left = batch.remaining() + batch.entries().size() - done;
        Optional<Position> before =
            done == 0 ? Optional.empty() : batch.positionAfter().apply(done);
        before.ifPresent(reached -> write(origins, messages, reached, left));
        throw new MigrationException(
            e.about(entry)
                + " The copy stopped before it. "
                + e.remedy()
                + (source.keepsEntries()
                    ? ", or leave it out with --skip " + entry.id() + "."
                    : ". It is lost, with whatever is published until the copy runs again."));
      }
    }
    write(origins, messages, batch.end(), batch.remaining());
  }

  /** Makes the next commit say that the copy has ended. */
  void finish() {
    finished = true;
  }

  /** Commits, and returns what that added to the counts, with the present total and lag. */
  Progress commit() {
    List<String> allSkipped =
        Stream.concat(
                checkpoint.skipped().stream(), skipped.stream().map(entry -> entry.id().toString()))
            .toList();
    checkpoint =
        target.commit(
            new Checkpoint(
                StoredJson.FORMAT,
                checkpoint.layout(),
                position,
                checkpoint.copied() + added,
                ownFields,
                allSkipped,
                checkpoint.gaps() + gaps.size(),
                owner,
                finished,
                System.currentTimeMillis(),
                checkpoint.ends()));
    Progress step =
        new Progress(
            added, checkpoint.copied(), remaining, passedOver, skipped.size(), gaps.size());
    gaps.forEach(listener::warning);
    skipped.forEach(
        entry ->
            listener.warning(
                "Left out entry " + entry.id() + " of " + entry.source() + ", as --skip asks."));
    added = 0;
    passedOver = 0;
    gaps.clear();
    skipped.clear();
    return step;
  }

  /** Lets a source that is consumed drop what the last commit stored. */
  void release() {
    position.ifPresent(source::committed);
  }

  private void convert(Entry entry, List<Entry> origins, List<Message> messages) {
    if (entry.passedOver()) {
      passedOver++;
      return;
    }
    try {
      Message message = conversion.apply(entry, options.allowKeyless());
      target.check(message);
      origins.add(entry);
      messages.add(message);
    } catch (UnfitEntryException e) {
      if (!options.skip().contains(entry.id().toString())) {
        throw e;
      }
      source.leftOut(entry);
      skipped.add(entry);
    }
  }

  private void write(List<Entry> origins, List<Message> converted, Position reached, long left) {
    List<Message> messages = source.isConsumed() ? BatchDigest.seal(converted) : converted;
    for (int i = 0; i < messages.size(); i++) {
      target.add(origins.get(i), messages.get(i));
    }
    if (!origins.isEmpty()) {
      ownFields = origins.get(origins.size() - 1).hasOwnFields();
    }
    added += messages.size();
    position = Optional.of(reached);
    remaining = left;
  }
}
