package dev.waybill.redis.common.connection;

import dev.waybill.transport.spi.TransportUrl;
import java.util.OptionalInt;

/** Where one Redis process listens. */
record Node(String host, int port) {
  @Override
  public String toString() {
    return new TransportUrl.Host(host, OptionalInt.of(port)).toString();
  }
}
