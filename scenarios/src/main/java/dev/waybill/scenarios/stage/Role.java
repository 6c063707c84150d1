package dev.waybill.scenarios.stage;

import dev.waybill.scenarios.client.Behaviour;
import dev.waybill.scenarios.client.Hold;
import java.util.Map;
import java.util.Optional;

/**
 * How a consumer is to be started.
 *
 * @param group its group as the scenario names it; absent for a broadcast subscriber
 * @param judgedAs its group in the history, if that is another
 * @param settings transport settings of its own
 * @param ownProcess whether it will get a signal
 */
public record Role(
    String name,
    Optional<String> group,
    Optional<String> judgedAs,
    Map<String, String> settings,
    Behaviour behaviour,
    Optional<Hold> hold,
    boolean ownProcess) {
  public static final String FIRST_WORKER = "worker-1";
  public static final String MAIN_GROUP = "main";

  /** A member of the main group, in a process of its own. */
  public static Role doomed(String name, Behaviour behaviour, Optional<Hold> hold) {
    return new Role(
        name, Optional.of(MAIN_GROUP), Optional.empty(), Map.of(), behaviour, hold, true);
  }
}
