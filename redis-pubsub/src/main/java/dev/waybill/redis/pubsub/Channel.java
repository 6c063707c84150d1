package dev.waybill.redis.pubsub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Destination;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.spi.PendingPublish;
import java.util.List;

/** One PUBLISH or SPUBLISH for each message. */
final class Channel implements Destination {
  private final String name;
  private final byte[] command;
  private final boolean countsAllReceivers;
  private final Envelope envelope;

  Channel(String name, boolean sharded, boolean countsAllReceivers, Envelope envelope) {
    this.countsAllReceivers = countsAllReceivers;
    this.name = name;
    this.command = (sharded ? "SPUBLISH" : "PUBLISH").getBytes(UTF_8);
    this.envelope = envelope;
  }

  @Override
  public String key() {
    return name;
  }

  @Override
  public void write(List<PendingPublish> batch, Request request) {
    byte[] channel = name.getBytes(UTF_8);
    for (PendingPublish publish : batch) {
      request.begin(3).word(command).word(channel).word(envelope.encode(publish.message()));
    }
  }

  @Override
  public Receipt receipt(Reply reply) {
    return countsAllReceivers ? Receipt.receivedBy(reply.number()) : Receipt.PLAIN;
  }
}
