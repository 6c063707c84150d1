package dev.waybill.kafka;

import dev.waybill.tck.TransportContract;

class ClassicProtocolContractTest extends TransportContract {
  @Override
  protected String url() {
    return "kafka://" + Fixture.KAFKA.address() + "?fetch.max.wait.ms=100";
  }
}
