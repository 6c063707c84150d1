package dev.waybill.migration;

import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Progress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/**
 * Moves one topic from one transport to another.
 *
 * <p>The path is: {@link #run} and follow; {@link #cutover} each group while the producers still
 * write to Redis; stop them; {@link #verify}; start them on Kafka. All state is on the brokers, so
 * any step can be killed and repeated from any machine.
 *
 * <p>Bad arguments throw {@link IllegalArgumentException}, a server's failure {@link
 * dev.waybill.transport.TransportException}, and a copy that must not go on {@link
 * MigrationException}.
 */
public final class Migration implements AutoCloseable {
  private final Side from;
  private final Side to;
  private final Choices choices;
  private final Set<CountDownLatch> running = new HashSet<>();
  private boolean stopped;

  Migration(Side from, Side to, Choices choices) {
    if (to.kind != Side.Kind.STREAMS
        && (to.kind != Side.Kind.KAFKA || from.kind == Side.Kind.KAFKA)) {
      throw new IllegalArgumentException(
          from.url
              + " cannot be copied to "
              + to.url
              + ". Redis can be copied to kafka:// or redis-streams://, and Kafka to redis-streams://.");
    }
    if (from.name().equals(to.name()) && from.url.hosts().equals(to.url.hosts())) {
      throw new IllegalArgumentException(
          "The source and the target are the same stream. Name another with --to-topic.");
    }
    this.from = from;
    this.to = to;
    this.choices = choices;
  }

  /** Starts describing a migration of {@code topic} between two transport URLs. */
  public static MigrationBuilder of(String fromUrl, String toUrl, String topic) {
    return new MigrationBuilder(fromUrl, toUrl, topic);
  }

  /** Reads both sides, and changes nothing. */
  public Plan plan() {
    return new Planner(from, to, choices).make(routes());
  }

  /** Says how far the copy is and which side each group is on, and changes nothing. */
  public Status status() {
    return new Survey(from, to, choices).take(routes());
  }

  /** Copies what is new. When following, it returns only after {@link #stop}. */
  public Progress run(CopyOptions options, CopyListener listener) {
    if (from.kind == Side.Kind.LIST && choices.pushEnd().isEmpty()) {
      throw new IllegalArgumentException(
          "A List does not say which end is the oldest, and a wrong guess would reverse it. Add --push-end right if producers use RPUSH, as Waybill does, or --push-end left for LPUSH.");
    }
    if (from.kind == Side.Kind.PUBSUB && !options.follow()) {
      throw new IllegalArgumentException(
          "A channel has no backlog, and Pub/Sub cannot be made lossless. Add --follow to copy what is published from now on.");
    }
    List<? extends Route> routes = routes();
    if (to.kind == Side.Kind.KAFKA) {
      to.kafkaTopic().createIfMissing(choices.newTopic(to.brokerTopic()));
    }
    if (from.kind == Side.Kind.PUBSUB) {
      listener.warning(
          "Pub/Sub cannot be made lossless: what is published while this copy is away is gone. Each gap is reported.");
    }
    return stoppable(stop -> Copying.run(routes, options, listener, stop));
  }

  /**
   * Compares both sides up to the source's present end, which a running copy gets {@code patience}
   * to reach.
   */
  public Verification verify(Duration patience) {
    return Verification.of(routes(), patience);
  }

  /** Moves stopped groups from Redis to Kafka, one after the other. */
  public List<Handover> cutover(List<String> groups, HandoverOptions options) {

    if (groups.isEmpty() && from.kind == Side.Kind.STREAMS) {
      throw new IllegalArgumentException(
          "A cutover moves a group. Name it with --group; 'migrate status' lists them.");
    }
    List<RedisRoute> routes = streamsToKafka(from, to, "cutover");
    // Every name is checked before any group moves.
    List<Cutover> cutovers =
        groups.stream()
            .distinct()
            .map(group -> new Cutover(routes, to.kafkaTopic(), group, options))
            .toList();
    return cutovers.stream().map(Cutover::run).toList();
  }

  /**
   * Carries what was written only to Kafka back to the stream, and moves stopped groups back: those
   * named, or else all that are on Kafka. The two URLs may be given in either order.
   */
  public Rollback rollback(
      List<String> groups,
      HandoverOptions options,
      CopyOptions copyOptions,
      CopyListener listener) {
    if (copyOptions.follow()) {
      throw new IllegalArgumentException(
          "A rollback ends by moving groups, so it cannot follow. To keep carrying records back, use 'migrate run --follow' from Kafka to the stream.");
    }
    Side kafka = from.kind == Side.Kind.KAFKA ? from : to;
    List<RedisRoute> routes =
        streamsToKafka(from.kind == Side.Kind.KAFKA ? to : from, kafka, "rollback");
    return stoppable(
        stop ->
            new Retreat(routes, kafka.kafkaTopic(), options)
                .run(groups.stream().distinct().toList(), copyOptions, listener, stop));
  }

  /** From any thread: makes this and every later copy commit what it has read and return. */
  public synchronized void stop() {
    stopped = true;
    running.forEach(CountDownLatch::countDown);
  }

  @Override
  public void close() {
    try (from;
        to) {
      stop();
    }
  }

  private List<? extends Route> routes() {
    List<? extends Route> routes = Route.between(from, to, choices);
    routes.forEach(Route::checkSource);
    return routes;
  }

  private List<RedisRoute> streamsToKafka(Side streams, Side kafka, String verb) {
    if (streams.kind != Side.Kind.STREAMS || kafka.kind != Side.Kind.KAFKA) {
      throw new IllegalArgumentException(
          "A "
              + verb
              + " moves groups between redis-streams:// and kafka://, so "
              + from.url.scheme()
              + ":// to "
              + to.url.scheme()
              + ":// has no "
              + verb
              + ". Stop the consumers, copy, and start them on the target.");
    }
    List<RedisRoute> routes = RedisRoute.between(streams, kafka, choices);
    routes.forEach(Route::checkSource);
    return routes;
  }

  private <T> T stoppable(Function<CountDownLatch, T> work) {
    CountDownLatch stop;
    synchronized (this) {
      stop = new CountDownLatch(stopped ? 0 : 1);
      running.add(stop);
    }
    try {
      return work.apply(stop);
    } finally {
      synchronized (this) {
        running.remove(stop);
      }
    }
  }
}
