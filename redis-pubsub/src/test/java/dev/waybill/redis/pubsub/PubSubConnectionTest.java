package dev.waybill.redis.pubsub;

import dev.waybill.redis.testing.ConnectionTests;

class PubSubConnectionTest extends ConnectionTests {
  @Override
  protected String url(String authority) {
    return "redis-pubsub://" + authority;
  }
}
