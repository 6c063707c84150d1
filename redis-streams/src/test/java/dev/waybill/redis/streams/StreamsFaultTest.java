package dev.waybill.redis.streams;

import dev.waybill.redis.testing.QueueFaultTests;

class StreamsFaultTest extends QueueFaultTests {
  @Override
  protected String url(String authority) {
    return "redis-streams://" + authority;
  }
}
