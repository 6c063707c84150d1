package dev.waybill.scenarios.model;

import java.util.Map;

/**
 * One thing that a scenario does.
 *
 * @param arguments as written, where {@code $name} stands for a parameter
 */
public record Step(String kind, Map<String, String> arguments, Condition condition) {}
