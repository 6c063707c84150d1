package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.TransportProvider;
import java.util.List;
import java.util.Map;

/**
 * A question, the steps that put it to a broker, and the answers that are acceptable.
 *
 * @param needs what a profile must have for the question to apply
 * @param parameters defaults, for the common parameters and for those that the steps use
 * @param settings transport settings that the steps rely on, where the transport has them
 * @param broker broker settings likewise, by the server that they are for
 * @param profiles those that the full suite runs it on
 */
public record Scenario(
    String name,
    String question,
    boolean core,
    List<Trait> needs,
    Map<String, String> parameters,
    Map<String, String> settings,
    Map<TransportProvider.Server, Map<String, String>> broker,
    Topology topology,
    List<Step> steps,
    List<Rule> rules,
    List<String> profiles) {

  /** Whether it runs under a cap of {@code maxlen}, whatever the profile says. */
  public boolean capped() {
    return parameters.containsKey(Parameters.MAXLEN.name());
  }
}
