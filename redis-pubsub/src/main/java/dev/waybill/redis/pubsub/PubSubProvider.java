package dev.waybill.redis.pubsub;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.connection.ConnectionSettings;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;

/** Provides {@code redis-pubsub://}. */
public final class PubSubProvider implements TransportProvider {
  static final Setting<Boolean> SHARDED =
      Setting.flag(
          "sharded",
          "Use SPUBLISH and SSUBSCRIBE, which stay within one shard of a cluster. Publishers and subscribers must agree.");

  @Override
  public String scheme() {
    return "redis-pubsub";
  }

  @Override
  public String description() {
    return "Redis Pub/Sub: a broadcast to whoever is connected, with nothing stored";
  }

  @Override
  public Server server() {
    return Server.REDIS;
  }

  @Override
  public List<Setting<?>> settings() {
    List<Setting<?>> settings = new ArrayList<>(List.of(SHARDED, Envelope.SETTING));
    settings.addAll(ConnectionSettings.ALL);
    return settings;
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    ConnectionSettings.check(url);
    return Guarantees.of(
        Acknowledgement.NEVER,
        Guarantee.KEY_ORDER,
        Guarantee.KEYLESS_ORDER,
        Guarantee.BROADCAST,
        Guarantee.NO_CAP);
  }

  @Override
  public Adapter open(TransportUrl url) {
    return new PubSubAdapter(url);
  }
}
