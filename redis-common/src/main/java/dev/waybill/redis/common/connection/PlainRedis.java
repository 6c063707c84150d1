package dev.waybill.redis.common.connection;

import dev.waybill.transport.Guarantees;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;

/** Defines the settings of {@code redis://}, which names a server and no transport. */
final class PlainRedis implements TransportProvider {
  static final String SCHEME = "redis";

  @Override
  public String scheme() {
    return SCHEME;
  }

  @Override
  public String description() {
    return "A Redis server, for plain commands";
  }

  @Override
  public Server server() {
    return Server.REDIS;
  }

  @Override
  public List<Setting<?>> settings() {
    return ConnectionSettings.ALL;
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    throw notATransport();
  }

  @Override
  public Adapter open(TransportUrl url) {
    throw notATransport();
  }

  private static UnsupportedOperationException notATransport() {
    return new UnsupportedOperationException("redis:// names a server and no transport.");
  }
}
