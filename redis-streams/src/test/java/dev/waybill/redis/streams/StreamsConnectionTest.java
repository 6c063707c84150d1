package dev.waybill.redis.streams;

import dev.waybill.redis.testing.ConnectionTests;

class StreamsConnectionTest extends ConnectionTests {
  @Override
  protected String url(String authority) {
    return "redis-streams://" + authority;
  }
}
