package dev.waybill.tck;

final class MemoryContractTest extends TransportContract {
  @Override
  protected String url() {
    return "memory://contract";
  }
}
