package dev.waybill.brokers;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.FaultProxy.Direction;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** A Redis primary, a replica that follows it through a proxy, and one Sentinel. */
public final class RedisSentinel extends Topology {
  /** The name under which Sentinel knows the primary. */
  public static final String MASTER_NAME = "waybill";

  /** For how long Sentinel doubts a dead primary, once {@link #awaitPromotion} has been called. */
  public static final Duration DOWN_AFTER = Duration.ofMillis(500);

  private static final Duration NEVER = Duration.ofDays(1);

  private final RedisBroker primary;
  private final RedisBroker replica;
  private final RedisBroker sentinel;
  private final FaultProxy replication;

  /**
   * Joins three running servers, the last in Sentinel mode, and waits until a failover is possible.
   */
  public RedisSentinel(RedisBroker primary, RedisBroker replica, RedisBroker sentinel) {
    this.primary = primary;
    this.replica = replica;
    this.sentinel = sentinel;
    this.replication = primary.openProxy();
    primary.command("CONFIG", "SET", "repl-diskless-sync-delay", "0");
    replica.command(
        "REPLICAOF", replication.address().host(), Integer.toString(replication.address().port()));
    expect(
        "the replica to connect",
        replica,
        () ->
            "up".equals(replica.info().get("master_link_status"))
                && primary.info().getOrDefault("slave0", "").contains("state=online"));
    monitor();
  }

  /** The first primary. It keeps this name after a promotion. */
  public RedisBroker primary() {
    return primary;
  }

  public RedisBroker replica() {
    return replica;
  }

  /** Where clients ask for the primary. It takes no password. */
  public RedisBroker sentinel() {
    return sentinel;
  }

  @Override
  public List<RedisBroker> brokers() {
    return List.of(primary, replica, sentinel);
  }

  /**
   * Lets the replica catch up, then drops all that the primary sends it. Both still think that the
   * link is up.
   */
  public void stallReplication() {
    long written = offset(primary);
    expect("the replica to catch up", replica, () -> offset(replica) >= written);
    replication.drop(Direction.TO_CLIENT);
  }

  /** How many bytes of the primary's writes the replica lacks. */
  public long lagBytes() {
    long replicated = offset(replica);
    return offset(primary) - replicated;
  }

  /**
   * After the primary has been killed, waits until Sentinel sends clients to the replica, and
   * returns the evidence.
   */
  public String awaitPromotion() {
    // Short timeouts from the start would let a busy machine fail over by itself.
    set("down-after-milliseconds", Long.toString(DOWN_AFTER.toMillis()));
    set("failover-timeout", "3000");
    // The new primary will have no replica, and a demand for one would stop even its consumers.
    replica.command("CONFIG", "SET", "min-replicas-to-write", "0");
    String port = Integer.toString(replica.address().port());
    expect(
        "Sentinel to promote the replica",
        sentinel,
        () ->
            sentinel.list("SENTINEL", "GET-MASTER-ADDR-BY-NAME", MASTER_NAME).contains(port)
                && sentinel.logText().contains("+switch-master"));
    return "Sentinel switched the primary from %s to %s"
        .formatted(primary.address(), replica.address());
  }

  private void monitor() {
    // Two seconds without the CPU would put Sentinel in TILT, where it judges nothing for 30 s. By
    // then
    // the replica has been cut off for too long to be promoted.
    sentinel.command("SENTINEL", "DEBUG", "tilt-trigger", Long.toString(NEVER.toMillis()));
    sentinel.command(
        "SENTINEL",
        "MONITOR",
        MASTER_NAME,
        primary.address().host(),
        Integer.toString(primary.address().port()),
        "1");
    // After this time Sentinel would point the replica past the proxy.
    set("failover-timeout", Long.toString(NEVER.toMillis()));
    RedisAccess access = primary.access();
    if (access.password() != null) {
      sentinel.command(
          "SENTINEL",
          "SET",
          MASTER_NAME,
          "auth-user",
          Objects.requireNonNullElse(access.user(), "default"),
          "auth-pass",
          access.password());
    }
    expect(
        "Sentinel to find the replica",
        sentinel,
        () ->
            sentinel
                .list("SENTINEL", "REPLICAS", MASTER_NAME)
                .toString()
                .contains("master-link-status, ok"));
  }

  private void set(String option, String value) {
    sentinel.command("SENTINEL", "SET", MASTER_NAME, option, value);
  }

  private static long offset(RedisBroker server) {
    return Long.parseLong(requireNonNull(server.info().get("master_repl_offset")));
  }
}
