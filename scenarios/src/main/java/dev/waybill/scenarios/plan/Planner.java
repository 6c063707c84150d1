package dev.waybill.scenarios.plan;

import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.catalogue.TransportSettings;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.model.Rule;
import dev.waybill.scenarios.model.Scenario;
import dev.waybill.scenarios.model.Step;
import dev.waybill.scenarios.model.Topology;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Urls;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.probe.Probes;
import dev.waybill.scenarios.steps.Steps;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Sizes;
import dev.waybill.transport.spi.TransportProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Settles each cell's parameters, settings, traits, steps and expectations. */
public final class Planner {
  static final long LARGEST_MESSAGE = 16 << 20;
  static final int MOST_CELLS = 2000;
  static final long MOST_BYTES_IN_A_CELL = 8L << 30;

  private static final Map<String, String> QUICK = Map.of(Parameters.OUTAGE.name(), "3s");

  private final Catalogue catalogue;
  private final Request request;
  private final Pairing pairing;
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();

  private Planner(Catalogue catalogue, Request request) {
    this.catalogue = catalogue;
    this.request = request;
    this.pairing = new Pairing(catalogue, request);
    request.values().forEach(this::sort);
  }

  /** Throws {@link IllegalArgumentException} for whatever is wrong with the request. */
  public static List<CellPlan> plan(Catalogue catalogue, Request request) {
    return new Planner(catalogue, request).cells();
  }

  /** A name that is a parameter of a chosen scenario means that, and no transport setting. */
  private void sort(String name, String text) {
    boolean setting =
        Transports.providers().stream().anyMatch(each -> TransportSettings.exists(each, name));
    boolean chosen =
        pairing.scenarios().stream().anyMatch(each -> each.parameters().containsKey(name));
    if (chosen || (!setting && Parameters.ALL.containsKey(name))) {
      Parameters.check(name, text);
      parameters.put(name, text);
    } else if (setting) {
      TransportSettings.check(Transports.providers(), name, text);
      settings.put(name, text);
    } else {
      Set<String> known = TransportSettings.names();
      known.addAll(Parameters.ALL.keySet());
      throw Labels.unknown("parameter or setting", name, known);
    }
  }

  private List<CellPlan> cells() {
    List<CellPlan> cells = new ArrayList<>();
    for (Scenario scenario : pairing.scenarios()) {
      for (Profile profile : pairing.profiles(scenario)) {
        if (cells.size() == MOST_CELLS) {
          throw new IllegalArgumentException(
              "A run may have "
                  + MOST_CELLS
                  + " cells at most. Split it, and merge the results with 'waybill report'.");
        }
        cells.add(cell(scenario, profile));
      }
    }
    if (cells.isEmpty()) {
      throw new IllegalArgumentException(
          "The suite pairs no scenario with these profiles. Name one with --scenario.");
    }
    return cells;
  }

  private CellPlan cell(Scenario scenario, Profile profile) {
    TransportProvider provider = profile.provider();
    Map<String, String> values = parameters(scenario, profile);

    Map<String, String> inUrl =
        Values.layered(
            List.of(
                known(provider, scenario.settings()),
                ownSettings(profile),
                known(provider, only(Set.of(Parameters.MAXLEN.name()), values))));
    Map<String, String> broker =
        Values.layered(
            List.of(scenario.broker().getOrDefault(provider.server(), Map.of()), profile.broker()));

    Map<String, String> inForce =
        Values.layered(List.of(request.like().getOrDefault(provider.server(), Map.of()), broker));
    Guarantees guarantees = Transports.guarantees(urlForChecking(profile, inUrl));
    Values effective = new Values(Transports.settings(urlForChecking(profile, inUrl)));
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    guarantees.all().forEach(guarantee -> traits.add(Trait.valueOf(guarantee.name())));
    traits.addAll(profile.traits());
    traits.addAll(Probes.traits(provider, effective, inForce));
    boolean keyed = new Values(values).get(Parameters.KEYS) > 0;
    addIf(
        traits,
        Trait.ORDERED,
        guarantees.has(keyed ? Guarantee.KEY_ORDER : Guarantee.KEYLESS_ORDER));
    addIf(traits, Trait.DEAD_LETTERS, effective.find(CommonSettings.MAX_DELIVERIES).isPresent());
    addIf(
        traits,
        Trait.HANDLES_REPEATS,
        !traits.contains(Trait.IDEMPOTENT)
            && request.subject().clients().or(profile.clients()).handler() == null);
    addIf(traits, Trait.HARNESS_CLIENT, request.subject().command().isEmpty());
    addIf(traits, Trait.OWN_CAP, !scenario.capped() && !guarantees.has(Guarantee.NO_CAP));
    addIf(
        traits,
        Trait.WORKERS_SHARE_KEYS,
        guarantees.has(Guarantee.SHARED)
            && guarantees.has(Guarantee.KEY_ORDER)
            && !guarantees.has(Guarantee.KEY_ORDER_ACROSS_WORKERS));
    List<Step> steps =
        scenario.steps().stream()
            .filter(step -> step.condition().holds(traits))
            .map(step -> Steps.filled(step, values))
            .toList();
    Set<Need> needs = EnumSet.noneOf(Need.class);
    steps.forEach(step -> needs.addAll(Steps.named(step.kind()).needs()));
    List<Rule> rules =
        Stream.concat(scenario.rules().stream(), catalogue.everywhere().stream())
            .filter(rule -> rule.condition().holds(traits))
            .toList();
    return new CellPlan(
        scenario,
        profile,
        request.subject(),
        request.seed(),
        new Values(values),
        inUrl,
        effective,
        broker,
        inForce,
        topology(scenario, profile, needs),
        guarantees,
        traits,
        needs,
        steps,
        OwnCodeRules.adjust(rules, scenario, profile, request.subject()));
  }

  private Map<String, String> ownSettings(Profile profile) {
    return Values.layered(List.of(profile.settings(), known(profile.provider(), settings)));
  }

  private Map<String, String> parameters(Scenario scenario, Profile profile) {
    Map<String, String> given =
        Values.layered(
            List.of(profile.parameters(), request.quick() ? QUICK : Map.of(), parameters));
    Map<String, String> values =
        new LinkedHashMap<>(
            Values.layered(
                List.of(scenario.parameters(), only(scenario.parameters().keySet(), given))));
    boolean bare = "none".equals(ownSettings(profile).get("envelope"));
    if (bare || request.subject().command().isPresent()) {
      // A key needs an envelope around the value, which neither of these has.
      values.put(Parameters.KEYS.name(), "0");
    }
    if (scenario.capped() && !given.containsKey(Parameters.SIZE.name())) {
      values.put(
          Parameters.SIZE.name(),
          Long.toString(Probes.sizeToFireCap(profile.provider(), new Values(values))));
    }
    refuseTooMuch(scenario, new Values(values));
    return values;
  }

  private static void refuseTooMuch(Scenario scenario, Values values) {
    if (values.get(Parameters.SIZE) > LARGEST_MESSAGE) {
      throw new IllegalArgumentException(
          "A size may be " + Sizes.format(LARGEST_MESSAGE) + " at most.");
    }
    Duration timed =
        values.find(Parameters.OUTAGE).or(() -> values.find(Parameters.DURATION)).orElse(null);
    Rate rate = values.get(Parameters.RATE);
    if (timed != null && !rate.paced()) {
      throw new IllegalArgumentException(
          scenario.name()
              + " publishes for a set time, so its rate must be a number. Try --set rate=1000.");
    }
    double messages =
        values.get(Parameters.MESSAGES)
            + (timed == null ? 0 : timed.toMillis() / 1e3 * rate.perSecond());
    if (messages > Parameters.MOST_MESSAGES
        || messages * values.get(Parameters.SIZE) > MOST_BYTES_IN_A_CELL) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "%s would publish %,.0f messages of %,d bytes. A cell takes %,d messages and %s at most.",
              scenario.name(),
              messages,
              values.get(Parameters.SIZE),
              Parameters.MOST_MESSAGES,
              Sizes.format(MOST_BYTES_IN_A_CELL)));
    }
  }

  private static Topology topology(Scenario scenario, Profile profile, Set<Need> needs) {
    if (needs.contains(Need.REPLICAS)) {
      return Topology.REPLICATED;
    }
    return scenario.topology() == Topology.SINGLE ? profile.topology() : scenario.topology();
  }

  private static String urlForChecking(Profile profile, Map<String, String> settings) {
    boolean served = profile.provider().server() != TransportProvider.Server.OTHER;
    return Urls.with(profile.url() + (served ? "localhost:1" : ""), settings);
  }

  private static Map<String, String> known(
      TransportProvider provider, Map<String, String> settings) {
    Map<String, String> kept = new LinkedHashMap<>(settings);
    kept.keySet().removeIf(name -> !TransportSettings.exists(provider, name));
    return kept;
  }

  private static Map<String, String> only(Set<String> names, Map<String, String> values) {
    Map<String, String> kept = new LinkedHashMap<>(values);
    kept.keySet().retainAll(names);
    return kept;
  }

  private static void addIf(Set<Trait> traits, Trait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    }
  }
}
