package dev.waybill.benchmarks.peers;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.scenarios.bench.Load;
import dev.waybill.scenarios.bench.Pipeline;
import dev.waybill.scenarios.bench.TransportPipeline;
import java.util.List;

/** The contenders. */
enum Client {
  /** Waybill's handler loop. */
  HANDLER,
  /** Waybill's receiver. */
  FETCH,
  /** Lettuce or kafka-clients, pipelined and tuned by hand. */
  RAW,
  SPRING;

  Pipeline open(Kind kind, Broker broker, Load load, List<String> settings, Pipeline.Sink sink) {
    int consumers = load.consumers();
    String url =
        kind.scheme()
            + "://"
            + broker.address()
            + (kind == Kind.KAFKA ? "?partitions=" + consumers + "&" : "?")
            + String.join("&", settings);
    return switch (this) {
      case HANDLER -> TransportPipeline.open(url, consumers, TransportPipeline.Style.HANDLER, sink);
      case FETCH -> TransportPipeline.open(url, consumers, TransportPipeline.Style.FETCH, sink);
      case RAW ->
          switch (kind) {
            case PUBSUB -> new LettucePubSub((RedisBroker) broker, sink);
            case LIST -> new LettuceList((RedisBroker) broker, consumers, sink);
            case STREAMS -> new LettuceStreams((RedisBroker) broker, consumers, sink);
            case KAFKA ->
                new TunedKafka((KafkaBroker) broker, consumers, load.rate().isPresent(), sink);
          };
      case SPRING ->
          broker instanceof KafkaBroker kafka
              ? new SpringKafka(kafka, consumers, sink)
              : new SpringRedis(kind, (RedisBroker) broker, consumers, sink);
    };
  }
}
