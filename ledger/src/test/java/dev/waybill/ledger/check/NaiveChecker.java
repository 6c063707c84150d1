package dev.waybill.ledger.check;

import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Sent;
import java.util.ArrayList;
import java.util.List;

/** The definitions of the counts, word for word and with no thought for speed. */
final class NaiveChecker {
  /** One event; the actor is a producer or a group. */
  record Step(EventKind kind, long id, int key, String actor) {}

  private final List<Step> steps;

  NaiveChecker(List<Step> steps) {
    this.steps = steps;
  }

  Counts counts() {
    List<Long> ids =
        steps.stream().filter(step -> step.kind().hasId()).map(Step::id).distinct().toList();
    List<Long> sent = ids.stream().filter(id -> !publishing(id).isEmpty()).toList();
    List<Long> confirmed =
        sent.stream().filter(id -> attempts(id).contains(EventKind.CONFIRMED)).toList();
    List<Long> rejected =
        sent.stream()
            .filter(id -> attempts(id).stream().allMatch(EventKind.REJECTED::equals))
            .toList();
    List<String> groups =
        steps.stream()
            .filter(step -> step.kind().byConsumer())
            .map(Step::actor)
            .distinct()
            .toList();
    long lost = 0;
    long duplicates = 0;
    long reordered = 0;
    long unexpected = 0;
    long deadLettered = 0;
    for (String group : groups.isEmpty() ? List.of("") : groups) {
      List<Long> handled = ids(EventKind.HANDLED, group);
      List<Long> dead = ids(EventKind.DEAD_LETTERED, group);
      List<Long> firsts = handled.stream().distinct().toList();
      lost += confirmed.stream().filter(id -> !handled.contains(id) && !dead.contains(id)).count();
      duplicates += handled.size() - firsts.size();
      unexpected +=
          firsts.stream().filter(id -> !sent.contains(id) || rejected.contains(id)).count();
      deadLettered += dead.stream().distinct().count();
      for (long id : firsts) {
        reordered +=
            firsts.subList(0, firsts.indexOf(id)).stream().anyMatch(other -> overtakes(other, id))
                ? 1
                : 0;
      }
    }
    return new Counts(
        new Sent(
            confirmed.size(), rejected.size(), sent.size() - confirmed.size() - rejected.size()),
        lost,
        duplicates,
        reordered,
        unexpected,
        deadLettered);
  }

  private boolean overtakes(long later, long earlier) {
    if (!confirmedFirst(later) || !confirmedFirst(earlier)) {
      return false;
    }
    Step one = publishing(earlier).get(0);
    Step other = publishing(later).get(0);
    return one.actor().equals(other.actor())
        && one.key() == other.key()
        && steps.indexOf(one) < steps.indexOf(other);
  }

  private boolean confirmedFirst(long id) {
    return attempts(id).indexOf(EventKind.CONFIRMED) == 0;
  }

  /** How each attempt ended; SEND stands for one with no answer. */
  private List<EventKind> attempts(long id) {
    List<EventKind> attempts = new ArrayList<>();
    for (Step step : publishing(id)) {
      if (step.kind() != EventKind.SEND && attempts.contains(EventKind.SEND)) {
        attempts.set(attempts.indexOf(EventKind.SEND), step.kind());
      } else {
        attempts.add(step.kind());
      }
    }
    return attempts;
  }

  private List<Step> publishing(long id) {
    return steps.stream().filter(step -> step.kind().byProducer() && step.id() == id).toList();
  }

  private List<Long> ids(EventKind kind, String group) {
    return steps.stream()
        .filter(step -> step.kind() == kind && step.actor().equals(group))
        .map(Step::id)
        .toList();
  }
}
