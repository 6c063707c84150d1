package dev.waybill.redis.list;

import dev.waybill.redis.testing.ConnectionTests;

class ListConnectionTest extends ConnectionTests {
  @Override
  protected String url(String authority) {
    return "redis-list://" + authority;
  }
}
