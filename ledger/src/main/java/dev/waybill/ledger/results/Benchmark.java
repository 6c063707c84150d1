package dev.waybill.ledger.results;

import org.jspecify.annotations.Nullable;

/**
 * The speed of one target of {@code waybill bench}.
 *
 * @param target a profile's name, or a URL without its password
 * @param size the payload in bytes
 * @param rate messages handled and acknowledged a second
 */
public record Benchmark(
    String target, int size, double rate, long lost, long duplicates, @Nullable Latency latency) {}
