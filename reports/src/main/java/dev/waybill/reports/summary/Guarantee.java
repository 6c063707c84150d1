package dev.waybill.reports.summary;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something a reader wants to know of a profile, and the scenarios that can tell.
 *
 * <p>Any of a guarantee's scenarios can refute it, but only a decisive one can establish it: a
 * plain pop is clean in {@code crash-before-ack} and still loses work in a crash.
 */
public enum Guarantee {
  DELIVERS("Delivers with no fault", Anomaly.LOST, "baseline", ""),
  ABSENT_CONSUMER("Survives an absent consumer", Anomaly.LOST, "subscriber-gone", "rolling-deploy"),
  SLOW_CONSUMER(
      "Survives a stalled consumer", Anomaly.LOST, "output-buffer", "output-buffer-soft burst"),
  CRASH(
      "Survives a consumer crash",
      Anomaly.LOST,
      "crash-before-handle",
      "crash-before-ack crash-takeover consumer-freeze"),
  NO_DUPLICATES(
      "Avoids duplicates in a fault",
      Anomaly.DUPLICATES,
      "crash-before-ack",
      "baseline crash-before-handle crash-takeover consumer-freeze connection-cut fetch-dropped ack-dropped reply-dropped"),
  NETWORK(
      "Survives a network fault",
      Anomaly.LOST,
      "fetch-dropped",
      "connection-cut reply-dropped ack-dropped half-open slow-network"),
  BROKER_RESTART("Survives a broker restart", Anomaly.LOST, "broker-kill", ""),
  POWER_CUT("Survives a power cut", Anomaly.LOST, "power-cut", ""),
  FAILOVER("Survives a failover", Anomaly.LOST, "failover", ""),
  ORDER(
      "In order through outage and crash, one consumer",
      Anomaly.REORDERED,
      "baseline",
      "subscriber-gone crash-before-ack crash-before-handle output-buffer"),
  NETWORK_ORDER(
      "In order through a network fault",
      Anomaly.REORDERED,
      "half-open",
      "connection-cut fetch-dropped ack-dropped slow-network"),
  PARALLEL_ORDER(
      "In order per key, many workers", Anomaly.REORDERED, "parallel-workers", "crash-takeover"),
  REPLAY("Replays old messages", Anomaly.LOST, "replay", ""),
  GROUPS("Several groups each get all", Anomaly.LOST, "fan-out", "");

  private final String title;
  private final Anomaly refutedBy;
  private final String decisive;
  private final String supporting;

  Guarantee(String title, Anomaly refutedBy, String decisive, String supporting) {
    this.title = title;
    this.refutedBy = refutedBy;
    this.decisive = decisive;
    this.supporting = supporting;
  }

  public String title() {
    return title;
  }

  /** The title within a sentence. */
  public String asNeed() {
    return title.toLowerCase(Locale.ROOT);
  }

  /** The scenario that has to run before the answer can be yes. */
  public String decisiveScenario() {
    return decisive;
  }

  /** What the results say about this guarantee on one profile. */
  public Claim of(Matrix matrix, String profile) {
    List<Observation> evidence =
        Stream.of((decisive + " " + supporting).split(" "))
            .flatMap(scenario -> matrix.at(scenario, profile).stream())
            .toList();
    List<Observation> against = evidence.stream().filter(this::refutes).toList();
    if (!against.isEmpty()) {
      return new Claim(Claim.Answer.NO, against);
    }
    List<Observation> lucky =
        evidence.stream()
            .filter(each -> each.complete() && each.leavesToChance(refutedBy))
            .toList();
    if (!lucky.isEmpty()) {
      return new Claim(Claim.Answer.NOT_PROMISED, lucky);
    }
    List<Observation> unsure =
        evidence.stream()
            .filter(each -> each.any(Verdict.INCONCLUSIVE) || each.violated())
            .toList();
    if (!unsure.isEmpty()) {
      return new Claim(Claim.Answer.INCONCLUSIVE, unsure);
    }
    Optional<Observation> proof = matrix.at(decisive, profile);
    if (proof.filter(Observation::complete).isPresent()) {
      return new Claim(Claim.Answer.YES, evidence.stream().filter(Observation::complete).toList());
    }
    boolean lacking = proof.filter(Observation::notOffered).isPresent();
    return new Claim(
        lacking ? Claim.Answer.NOT_OFFERED : Claim.Answer.NOT_TESTED, proof.stream().toList());
  }

  /** The delivery semantics that a profile showed, such as {@code at least once}. */
  public static String delivery(Matrix matrix, String profile) {
    Claim.Answer keeps = CRASH.of(matrix, profile).answer();
    Claim.Answer single = NO_DUPLICATES.of(matrix, profile).answer();
    boolean loses =
        waysToLose()
            .map(each -> each.of(matrix, profile).answer())
            .anyMatch(answer -> answer == Claim.Answer.NO || answer == Claim.Answer.NOT_PROMISED);
    if (!loses) {
      return keeps == Claim.Answer.YES ? "at least once" : keeps.text();
    }
    return switch (single) {
      case YES -> "at most once";
      case NO -> "may lose and duplicate";
      default -> "may lose";
    };
  }

  /** The observations that {@link #delivery} rests on. */
  public static List<Observation> deliveryEvidence(Matrix matrix, String profile) {
    return Stream.concat(waysToLose(), Stream.of(NO_DUPLICATES))
        .flatMap(guarantee -> guarantee.of(matrix, profile).evidence().stream())
        .distinct()
        .toList();
  }

  /** Loss with the broker in good health. What the broker survives has rows of its own. */
  private static Stream<Guarantee> waysToLose() {
    return Stream.of(DELIVERS, ABSENT_CONSUMER, SLOW_CONSUMER, CRASH, NETWORK);
  }

  /** Whether the results, or else the profile's own declaration, say that it is not to be had. */
  public boolean isRuledOut(Matrix matrix, String profile) {
    Claim.Answer answer = of(matrix, profile).answer();
    return answer.rulesOut()
        || (answer == Claim.Answer.NOT_TESTED && isDisownedBy(matrix.info(profile)));
  }

  /** Whether a profile's own declaration lacks the feature, which needs no test to believe. */
  private boolean isDisownedBy(ProfileInfo profile) {
    return !features().isEmpty() && !profile.guarantees().isEmpty() && !isDeclaredBy(profile);
  }

  boolean isDeclaredBy(ProfileInfo profile) {
    return !Collections.disjoint(features(), profile.guarantees());
  }

  private List<String> features() {
    return switch (this) {
      case GROUPS -> List.of("multiple-groups", "broadcast");
      case REPLAY -> List.of("replay");
      default -> List.of();
    };
  }

  private boolean refutes(Observation observation) {
    return (observation.complete() && observation.lacksFeature())
        || observation.shows(refutedBy)
        || (refutedBy == Anomaly.LOST && observation.shows(Anomaly.DEAD_LETTERED));
  }
}
