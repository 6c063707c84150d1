package dev.waybill.kafka;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * The metadata of a commit: how many records after it may have been handed out already.
 *
 * <p>Kafka counts no deliveries, so this is how a crashed member's successor knows what to treat as
 * redelivered. It is only a hint, and any other client's metadata, or a newer version's, counts as
 * none.
 */
final class CommitNote {
  private static final String PREFIX = "waybill/1 handed-out=";
  private static final Pattern NOTE = Pattern.compile(PREFIX + "(\\d{1,9})");

  private CommitNote() {}

  static OffsetAndMetadata on(OffsetAndMetadata commit, int handedOut) {
    return new OffsetAndMetadata(commit.offset(), commit.leaderEpoch(), PREFIX + handedOut);
  }

  static int handedOut(OffsetAndMetadata commit) {
    Matcher note = NOTE.matcher(commit.metadata());
    return note.matches() ? Integer.parseInt(note.group(1)) : 0;
  }
}
