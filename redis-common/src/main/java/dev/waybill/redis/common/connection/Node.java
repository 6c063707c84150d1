package dev.waybill.redis.common.connection;

/** Where one Redis process listens. */
record Node(String host, int port) {
  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
