package dev.waybill.scenarios.steps;

import dev.waybill.scenarios.migration.MigrationSteps;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Step;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every kind of step, by name. */
public final class Steps {
  private static final Map<String, StepKind> ALL = new LinkedHashMap<>();

  static {
    Stream.of(
            PublishSteps.ALL,
            ConsumerSteps.ALL,
            ConsumerFaults.ALL,
            List.of(PublisherCrash.STEP),
            PoisonSteps.ALL,
            CapacityFaults.ALL,
            OutputBuffer.STEPS,
            NetworkFaults.ALL,
            BrokerFaults.ALL,
            TopologySteps.ALL,
            MigrationSteps.ALL,
            List.of(Chaos.STEP))
        .flatMap(List::stream)
        .forEach(kind -> ALL.put(kind.name(), kind));
  }

  private Steps() {}

  public static Collection<StepKind> all() {
    return Collections.unmodifiableCollection(ALL.values());
  }

  public static StepKind named(String name) {
    return Labels.lookUp(ALL, "step", name);
  }

  /** Runs steps in order. */
  public static void perform(Stage stage, List<Step> steps) {
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      stage.setUpcoming(steps.subList(index + 1, steps.size()));
      named(step.kind()).action().accept(stage, new Values(step.arguments()));
    }
  }

  /** An argument's text, or the parameter's if it is written {@code $name}. */
  public static String fill(String text, Map<String, String> parameters) {
    if (!text.startsWith("$")) {
      return text;
    }
    String value = parameters.get(text.substring(1));
    if (value == null) {
      throw new IllegalArgumentException(
          "The scenario has no parameter '"
              + text.substring(1)
              + "'. Give it a default under 'parameters'.");
    }
    return value;
  }

  /** The step with its parameters filled in and every argument checked. */
  public static Step filled(Step step, Map<String, String> parameters) {
    Map<String, String> arguments = new LinkedHashMap<>(step.arguments());
    arguments.replaceAll((name, text) -> fill(text, parameters));
    named(step.kind()).arguments().forEach(new Values(arguments)::find);
    return new Step(step.kind(), arguments, step.condition());
  }

  /** The consumer that a step starts or acts on, if it is about one. */
  public static Optional<String> consumerOf(Step step) {
    return named(step.kind()).arguments().contains(ConsumerSteps.NAME)
        ? Optional.of(new Values(step.arguments()).get(ConsumerSteps.NAME))
        : Optional.empty();
  }

  public static boolean startsConsumer(Step step) {
    return step.kind().equals(ConsumerSteps.START);
  }

  /** The time that a step lets pass on purpose. */
  public static Duration idleTime(Step step) {
    return new Values(step.arguments()).find(PublishSteps.FOR).orElse(Duration.ZERO);
  }
}
