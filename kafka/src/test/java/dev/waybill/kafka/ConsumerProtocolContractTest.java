package dev.waybill.kafka;

import dev.waybill.tck.TransportContract;

class ConsumerProtocolContractTest extends TransportContract {
  @Override
  protected String url() {
    return "kafka://" + Fixture.KAFKA.address() + "?fetch.max.wait.ms=100&group.protocol=consumer";
  }
}
