package dev.waybill.scenarios.stage;

import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Values;
import dev.waybill.transport.spi.Setting;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A step's one definition, which suites, {@code waybill list} and the runner all read.
 *
 * @param needs what the environment must offer
 */
public record StepKind(
    String name,
    String meaning,
    List<Setting<?>> arguments,
    Set<Need> needs,
    BiConsumer<Stage, Values> action) {

  public static StepKind of(String name, String meaning, BiConsumer<Stage, Values> action) {
    return new StepKind(name, meaning, List.of(), Set.of(), action);
  }

  public StepKind taking(Setting<?>... settings) {
    return new StepKind(name, meaning, List.of(settings), needs, action);
  }

  public StepKind needing(Need... required) {
    return new StepKind(name, meaning, arguments, Set.of(required), action);
  }
}
