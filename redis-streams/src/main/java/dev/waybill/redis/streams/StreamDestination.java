package dev.waybill.redis.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Destination;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One XADD for each message. */
final class StreamDestination implements Destination {
  private final Partition partition;
  private final String stream;
  private final boolean valueOnly;

  /** Every word up to the fields. */
  private final byte[][] opening;

  StreamDestination(Partition partition, TransportUrl url) {
    this.partition = partition;
    this.stream = partition.stream();
    this.valueOnly = url.get(Envelope.SETTING) == Envelope.NONE;
    List<String> words = new ArrayList<>(List.of("XADD", stream));
    if (url.isSet(StreamSettings.MAXLEN)) {
      boolean approximate = url.get(StreamSettings.TRIM) == StreamSettings.Trim.APPROXIMATE;
      words.addAll(
          List.of("MAXLEN", approximate ? "~" : "=", url.get(StreamSettings.MAXLEN).toString()));
    }
    words.add("*");
    opening = words.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  @Override
  public String key() {
    return stream;
  }

  @Override
  public void write(List<PendingPublish> batch, Request request) {
    for (PendingPublish publish : batch) {
      Message message = publish.message();
      List<byte[]> fields =
          valueOnly ? List.of(StreamEntry.VALUE, message.value()) : StreamEntry.fieldsOf(message);
      request.begin(opening.length + fields.size());
      for (byte[] word : opening) {
        request.word(word);
      }
      for (byte[] word : fields) {
        request.word(word);
      }
    }
  }

  @Override
  public Receipt receipt(Reply reply) {
    byte[] id = reply.bytes();
    return new Receipt() {
      @Override
      public Optional<String> position() {
        return Optional.of(partition.position(EntryId.parse(id)));
      }
    };
  }
}
