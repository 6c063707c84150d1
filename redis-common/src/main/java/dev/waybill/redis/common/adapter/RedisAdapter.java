package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Deletable;
import dev.waybill.transport.spi.Inspectable;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;

/** An adapter's hold on its server, from which it makes senders and receivers. */
public abstract class RedisAdapter implements Adapter, Inspectable, Deletable {
  protected final TransportUrl url;
  protected final RedisServer server;

  protected RedisAdapter(TransportUrl url) {
    this.url = url;
    this.server = RedisServer.open(url);
  }

  protected final Sender senderTo(Destination destination, Replication replication) {
    return new BatchingSender(
        destination, replication, server.publishing(), url.get(CommonSettings.TIMEOUT));
  }

  /** Returns once every feed has joined. */
  protected final Receiver receiverOf(List<? extends Feed<?>> feeds) {
    return receiverOf(feeds, url.get(CommonSettings.BATCH));
  }

  /** The same with another bound than {@code batch} on what is unacknowledged. */
  protected final Receiver receiverOf(List<? extends Feed<?>> feeds, int batch) {
    return FeedReceiver.open(feeds, batch, url.get(CommonSettings.LEASE));
  }

  @Override
  public final void close() {
    server.close();
  }
}
