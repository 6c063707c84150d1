package dev.waybill.migration;

import dev.waybill.kafka.TopicRisks;
import dev.waybill.migration.copy.Unit;
import dev.waybill.migration.kafka.KafkaRisks;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a {@link Plan}, and changes nothing. */
final class Planner {
  private final Side from;
  private final Side to;
  private final Choices choices;
  private final List<String> risks = new ArrayList<>();

  Planner(Side from, Side to, Choices choices) {
    this.from = from;
    this.to = to;
    this.choices = choices;
  }

  Plan make(List<? extends Route> routes) {
    Status status = new Survey(from, to, choices).take(routes);
    risks.addAll(status.warnings());
    Optional<Plan.Sample> sample =
        routes.stream().flatMap(route -> sampleOf(route).stream()).findFirst();
    addSourceRisks();
    if (to.kind == Side.Kind.KAFKA) {
      risks.addAll(KafkaRisks.of(to.kafkaTopic(), choices.newTopic(to.brokerTopic())));
      if (sample.filter(each -> each.message().key() == null).isPresent()) {
        risks.add(
            "The sample has no key. Such records all go to partition 0, and so to one consumer; --key-field names a business key.");
      }
    } else {
      inspect(to).risks().forEach(risk -> risks.add("Target: " + risk));
    }
    return new Plan(
        guarantee(),
        status.lag(),
        status.groups(),
        sample,
        gained(),
        onlyIn(from, to),
        risks,
        status.next());
  }

  private String guarantee() {
    String copy =
        to.kind == Side.Kind.KAFKA
            ? "Exactly once, as a read_committed consumer sees it, and each key in order."
            : "Exactly once and each key in order, for as long as the target Redis keeps what it has confirmed.";
    return switch (from.kind) {
      case PUBSUB ->
          "At most once. Pub/Sub cannot be made lossless: what is published while the copy is stopped, disconnected or too slow is gone. Each gap is reported.";
      case LIST -> copy + " The List is consumed, and has no cutover.";
      case KAFKA ->
          copy
              + " The topic is left unchanged, and records that were copied from this stream are not copied back.";
      case STREAMS -> copy + " The stream and its groups are left unchanged.";
    };
  }

  private Optional<Plan.Sample> sampleOf(Route route) {
    Mapping mapping =
        route
            .checkpoint()
            .map(checkpoint -> checkpoint.layout().mapping())
            .orElseGet(route::mapping);
    return route
        .sample()
        .flatMap(
            entry -> {
              try {
                return Optional.of(
                    new Plan.Sample(
                        entry.id().toString(), route.conversion(mapping).apply(entry, false)));
              } catch (UnfitEntryException e) {
                risks.add(e.about(entry) + " It would stop the copy. " + e.remedy() + ".");
                return Optional.empty();
              }
            });
  }

  private void addSourceRisks() {
    Inspection source = inspect(from);
    source.risks().forEach(risk -> risks.add("Source: " + risk));
    if (from.kind == Side.Kind.STREAMS) {
      long removed =
          from.keys().stream()
              .map(RedisKey::streamInfo)
              .mapToLong(info -> info.added() - info.length())
              .sum();
      if (removed > 0 || !from.guarantees().has(Guarantee.NO_CAP)) {
        risks.add(
            "The stream is trimmed ("
                + Unit.ENTRY.count(removed)
                + " so far). A MAXLEN that overtakes the copy loses entries and stops it, so raise or remove it meanwhile.");
      }
    }
    long held = source.groups().stream().mapToLong(group -> group.pending().orElse(0)).sum();
    if (from.kind == Side.Kind.LIST && held > 0) {
      risks.add(
          "The copy does not look in consumers' processing lists, which hold "
              + Unit.ELEMENT.count(held)
              + ". Stop those consumers cleanly first.");
    }
  }

  private static Inspection inspect(Side side) {
    try (Transport transport = side.openTransport()) {
      return transport.inspect(side.topic);
    }
  }

  /** {@code acks=all} waits for no replica where the topic has none. */
  private List<String> gained() {
    boolean unreplicated = risks.contains(TopicRisks.ONE_REPLICA);
    return onlyIn(to, from).stream()
        .filter(meaning -> !(unreplicated && meaning.equals(Guarantee.REPLICATED.meaning())))
        .toList();
  }

  private static List<String> onlyIn(Side side, Side other) {
    Guarantees others = other.guarantees();
    return side.guarantees().all().stream()
        .filter(guarantee -> !others.has(guarantee))
        .map(Guarantee::meaning)
        .toList();
  }
}
