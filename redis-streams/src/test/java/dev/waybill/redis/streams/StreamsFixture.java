package dev.waybill.redis.streams;

import dev.waybill.redis.testing.AdapterFixture;
import dev.waybill.transport.Receipt;

abstract class StreamsFixture extends AdapterFixture {
  @Override
  protected final String url(String authority) {
    return "redis-streams://" + authority;
  }

  final long length() {
    return redis.number("XLEN", topic);
  }

  static String position(Receipt receipt) {
    return receipt.position().orElseThrow();
  }
}
