package dev.waybill.benchmarks.micro;

import dev.waybill.redis.common.Envelope;
import dev.waybill.transport.Message;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Wrapping and unwrapping a message that has a key and a header. */
public class EnvelopeBenchmark extends Defaults {
  @Param({"16", "100", "1024", "262144"})
  int size;

  private Message message = Message.of(new byte[0]);
  private byte[] encoded = new byte[0];

  @Setup
  public void makeMessage() {
    message = Message.of("customer-17", new byte[size]).withHeader("trace", "0123456789abcdef");
    encoded = encode();
  }

  @Benchmark
  public byte[] encode() {
    return Envelope.AUTO.encode(message);
  }

  @Benchmark
  public Message decode() {
    return Envelope.AUTO.decode(encoded);
  }
}
