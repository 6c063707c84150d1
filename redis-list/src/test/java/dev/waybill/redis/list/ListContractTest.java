package dev.waybill.redis.list;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.tck.TransportContract;
import org.junit.jupiter.api.AutoClose;

class ListContractTest extends TransportContract {
  @AutoClose static final RedisBroker redis = LocalBrokers.forTests().redis();

  @Override
  protected String url() {
    return "redis-list://" + redis.address();
  }
}
