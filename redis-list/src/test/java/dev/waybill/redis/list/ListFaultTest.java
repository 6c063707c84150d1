package dev.waybill.redis.list;

import dev.waybill.redis.testing.QueueFaultTests;

class ListFaultTest extends QueueFaultTests {
  @Override
  protected String url(String authority) {
    return "redis-list://" + authority;
  }
}
