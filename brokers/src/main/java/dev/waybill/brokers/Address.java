package dev.waybill.brokers;

import dev.waybill.brokers.process.Port;
import java.net.InetSocketAddress;

/** Where a server listens. Prints as {@code host:port}. */
public record Address(String host, int port) {
  public static Address of(Port port) {
    return new Address(Port.LOOPBACK, port.number());
  }

  InetSocketAddress toSocketAddress() {
    return new InetSocketAddress(host, port);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
