package dev.waybill.cli;

import picocli.CommandLine.Parameters;

/** The arguments that publish, consume and inspect share. */
final class TopicArguments {
  @Parameters(
      index = "0",
      paramLabel = "URL",
      description = "The transport, such as redis-streams://localhost:6379.")
  String url;

  @Parameters(index = "1", paramLabel = "TOPIC", description = "The channel, key or Kafka topic.")
  String topic;
}
