package dev.waybill.scenarios.plan;

import dev.waybill.scenarios.model.Subject;
import dev.waybill.transport.spi.TransportProvider;
import java.util.List;
import java.util.Map;

/**
 * What a user asks to be run.
 *
 * @param full whether the full suite is meant, and not the core one
 * @param scenarios names, or none for the suite's; likewise {@code profiles}
 * @param values parameters and transport settings
 * @param like broker settings to start from, by the server that they are for
 */
public record Request(
    boolean full,
    List<String> scenarios,
    List<String> profiles,
    Map<String, String> values,
    boolean quick,
    long seed,
    Subject subject,
    Map<TransportProvider.Server, Map<String, String>> like) {}
