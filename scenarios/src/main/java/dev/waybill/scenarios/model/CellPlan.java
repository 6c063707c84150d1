package dev.waybill.scenarios.model;

import dev.waybill.transport.Guarantees;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportProvider;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One scenario on one profile, with every value settled and checked.
 *
 * @param settings what goes in the transport's URL
 * @param effective every transport setting, defaults included and secrets hidden
 * @param broker what the scenario and the profile change in the broker
 * @param brokerInForce those, on top of what was copied from a live server
 * @param steps those whose condition holds, with parameters filled in
 * @param rules those whose condition holds
 */
public record CellPlan(
    Scenario scenario,
    Profile profile,
    Subject subject,
    long seed,
    Values parameters,
    Map<String, String> settings,
    Values effective,
    Map<String, String> broker,
    Map<String, String> brokerInForce,
    Topology topology,
    Guarantees guarantees,
    Set<Trait> traits,
    Set<Need> needs,
    List<Step> steps,
    List<Rule> rules) {

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public TransportProvider.Server server() {
    return profile.provider().server();
  }

  public Clients clients() {
    return subject.clients().or(profile.clients());
  }

  public boolean handlesOneAtATime() {
    return effective.get(CommonSettings.CONCURRENCY) == 1;
  }

  public Duration lease() {
    return effective.get(CommonSettings.LEASE);
  }

  /** Why the scenario's question does not apply to this profile, if it does not. */
  public Optional<String> inapplicable() {
    return scenario.needs().stream()
        .filter(trait -> !has(trait))
        .findFirst()
        .map(trait -> "It does not apply to " + profile.name() + ": " + trait.lack() + ".");
  }

  public String label() {
    return scenario.name() + " on " + profile.name();
  }
}
