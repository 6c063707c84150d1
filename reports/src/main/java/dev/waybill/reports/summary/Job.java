package dev.waybill.reports.summary;

import static dev.waybill.reports.summary.Guarantee.ABSENT_CONSUMER;
import static dev.waybill.reports.summary.Guarantee.BROKER_RESTART;
import static dev.waybill.reports.summary.Guarantee.CRASH;
import static dev.waybill.reports.summary.Guarantee.DELIVERS;
import static dev.waybill.reports.summary.Guarantee.FAILOVER;
import static dev.waybill.reports.summary.Guarantee.GROUPS;
import static dev.waybill.reports.summary.Guarantee.NETWORK;
import static dev.waybill.reports.summary.Guarantee.ORDER;
import static dev.waybill.reports.summary.Guarantee.PARALLEL_ORDER;
import static dev.waybill.reports.summary.Guarantee.REPLAY;
import static dev.waybill.reports.summary.Guarantee.SLOW_CONSUMER;

import java.util.ArrayList;
import java.util.List;

/** A common use of messaging, as the guarantees that it needs. */
public record Job(String title, String why, List<Guarantee> needs) {
  public static final List<Job> ALL =
      List.of(
          new Job(
              "Cache invalidation",
              "Every instance must hear it. A missed one is stale only until the entry expires, so keep a TTL.",
              List.of(DELIVERS, GROUPS)),
          new Job(
              "Feature flags",
              "Every instance must end on the latest value, also one that was away when it changed.",
              List.of(GROUPS, ABSENT_CONSUMER, ORDER)),
          new Job(
              "Presence",
              "Every server must hear it. The next heartbeat replaces a missed one.",
              List.of(DELIVERS, GROUPS)),
          new Job(
              "WebSocket fan-out",
              "Every gateway needs every message in order. A client that was away reloads anyway.",
              List.of(GROUPS, ORDER)),
          new Job(
              "Resumable SSE",
              "A client comes back with its last event id and must get the rest, in order.",
              List.of(REPLAY, ABSENT_CONSUMER, ORDER)),
          new Job(
              "Work queue",
              "A job must outlive the worker that took it. It may run twice, so make it idempotent.",
              List.of(ABSENT_CONSUMER, CRASH)),
          new Job(
              "Order and payment events",
              "Nothing confirmed may vanish, and one order's events must stay in sequence. Handlers must be idempotent.",
              List.of(ABSENT_CONSUMER, CRASH, NETWORK, BROKER_RESTART, FAILOVER, PARALLEL_ORDER)),
          new Job(
              "Log pipeline",
              "Readers fall behind, several of them want everything, and a fixed parser reads it again.",
              List.of(SLOW_CONSUMER, ABSENT_CONSUMER, GROUPS, REPLAY)));

  /**
   * A job that needs the broker to keep messages is also told of a power cut. That is tested on a
   * lone broker, so it cannot rule out a replicated one.
   */
  public List<Observation> caveats(Matrix matrix, String profile) {
    Claim powerCut = Guarantee.POWER_CUT.of(matrix, profile);
    return needs.contains(BROKER_RESTART) && powerCut.answer().rulesOut()
        ? powerCut.evidence()
        : List.of();
  }

  /** How a profile meets this job's needs. */
  public Fit fit(Matrix matrix, String profile) {
    List<Guarantee> missed = new ArrayList<>();
    List<Guarantee> unproven = new ArrayList<>();
    for (Guarantee need : needs) {
      if (need.isRuledOut(matrix, profile)) {
        missed.add(need);
      } else if (need.of(matrix, profile).answer() != Claim.Answer.YES) {
        unproven.add(need);
      }
    }
    return new Fit(profile, missed, unproven);
  }

  /** The needs that a profile failed, and those that the results do not settle. */
  public record Fit(String profile, List<Guarantee> missed, List<Guarantee> unproven) {
    public boolean ruledOut() {
      return !missed.isEmpty();
    }

    public boolean proven() {
      return missed.isEmpty() && unproven.isEmpty();
    }
  }
}
