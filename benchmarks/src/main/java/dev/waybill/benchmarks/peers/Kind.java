package dev.waybill.benchmarks.peers;

/** The transports that have peers. */
enum Kind {
  PUBSUB("redis-pubsub"),
  LIST("redis-list"),
  STREAMS("redis-streams"),
  KAFKA("kafka");

  private final String scheme;

  Kind(String scheme) {
    this.scheme = scheme;
  }

  String scheme() {
    return scheme;
  }
}
