package dev.waybill.scenarios.catalogue;

import dev.waybill.scenarios.model.Condition;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Scenario;
import dev.waybill.scenarios.model.Step;
import dev.waybill.scenarios.model.Topology;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.steps.Steps;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one scenario. */
final class ScenarioReader {
  static final int MOST_STEPS = 1000;

  private static final List<String> KEYS =
      List.of(
          "asks",
          "based-on",
          "needs",
          "parameters",
          "settings",
          "broker",
          "topology",
          "steps",
          "expect",
          "profiles");
  private static final Scenario BLANK =
      new Scenario(
          "",
          "",
          false,
          List.of(),
          Parameters.common(),
          Map.of(),
          Map.of(),
          Topology.SINGLE,
          List.of(),
          List.of(),
          List.of());

  private final Map<String, Scenario> known;
  private final Map<String, Profile> profiles;

  ScenarioReader(Map<String, Scenario> known, Map<String, Profile> profiles) {
    this.known = known;
    this.profiles = profiles;
  }

  /** A scenario with the name of a known one, and no {@code based-on}, adjusts that one. */
  Scenario read(String name, Yaml yaml, boolean core) {
    yaml.only(KEYS);
    Scenario base = base(name, yaml);
    Map<String, String> parameters =
        yaml.get("parameters").over(base.parameters(), Parameters::check);
    return new Scenario(
        name,
        yaml.get("asks").or(base.question(), Yaml::text),
        core || (base.core() && base.name().equals(name)),
        yaml.get("needs").or(base.needs(), ProfileReader::traits),
        parameters,
        yaml.get("settings")
            .over(
                base.settings(),
                (key, text) -> TransportSettings.check(Transports.providers(), key, text)),
        broker(yaml.get("broker").only(List.of("redis", "kafka")), base),
        ProfileReader.topology(yaml, base.topology()),
        yaml.get("steps").or(base.steps(), list -> steps(list, parameters)),
        yaml.get("expect").or(base.rules(), list -> RuleReader.rules(list, profiles)),
        yaml.get("profiles").or(base.profiles(), this::profileNames));
  }

  private Scenario base(String name, Yaml yaml) {
    Yaml basedOn = yaml.get("based-on");
    if (!basedOn.isAbsent()) {
      return basedOn.as(text -> Labels.lookUp(known, "scenario", text));
    }
    if (!known.containsKey(name) && yaml.get("steps").items().isEmpty()) {
      throw yaml.error(
          Labels.unknown("scenario", name, known.keySet()).getMessage()
              + " A new one needs 'based-on' or 'steps'.");
    }
    return known.getOrDefault(name, BLANK);
  }

  private List<String> profileNames(Yaml list) {
    return list.items().stream()
        .map(item -> item.as(name -> Labels.lookUp(profiles, "profile", name).name()))
        .distinct()
        .toList();
  }

  private static Map<TransportProvider.Server, Map<String, String>> broker(
      Yaml yaml, Scenario base) {
    Map<TransportProvider.Server, Map<String, String>> byServer =
        new EnumMap<>(TransportProvider.Server.class);
    for (TransportProvider.Server server : TransportProvider.Server.values()) {
      Map<String, String> inherited = base.broker().getOrDefault(server, Map.of());
      byServer.put(
          server, yaml.get(Labels.of(server)).over(inherited, ProfileReader::checkBrokerSetting));
    }
    return byServer;
  }

  private static List<Step> steps(Yaml list, Map<String, String> parameters) {
    if (list.items().size() > MOST_STEPS) {
      throw list.error("A scenario may have " + MOST_STEPS + " steps at most.");
    }
    List<Step> steps = new ArrayList<>();
    Set<String> started = new HashSet<>();
    for (Yaml yaml : list.items()) {
      Step step = step(yaml, parameters);
      Optional<String> consumer = Steps.consumerOf(step);
      if (Steps.startsConsumer(step)) {
        started.add(consumer.orElseThrow());
      } else if (consumer.isPresent() && !started.contains(consumer.get())) {
        throw yaml.error(
            "No earlier step starts the consumer '"
                + consumer.get()
                + "'. Add 'start-consumer' first.");
      }
      steps.add(step);
    }
    return List.copyOf(steps);
  }

  private static Step step(Yaml yaml, Map<String, String> parameters) {
    if (!yaml.isText() && yaml.entries().size() != 1) {
      throw yaml.error(
          "A step is a name, or 'name: {arguments}'. Start each step with its own '- '.");
    }
    String name = yaml.isText() ? yaml.text() : yaml.entries().keySet().iterator().next();
    StepKind kind = yaml.checked(() -> Steps.named(name));
    Map<String, String> arguments = new LinkedHashMap<>();
    Condition condition = new Condition(List.of(), List.of());
    if (!yaml.isText()) {
      Yaml given = yaml.get(name);
      Map<String, Setting<?>> defined = Values.byName(kind.arguments());
      given.only(
          Stream.concat(defined.keySet().stream(), RuleReader.CONDITION_KEYS.stream()).toList());
      condition = RuleReader.condition(given);
      defined.forEach(
          (key, setting) -> {
            if (given.entries().containsKey(key)) {
              given.get(key).as(text -> Values.parse(setting, Steps.fill(text, parameters)));
              arguments.put(key, given.get(key).text());
            }
          });
    }
    return new Step(name, Collections.unmodifiableMap(arguments), condition);
  }
}
