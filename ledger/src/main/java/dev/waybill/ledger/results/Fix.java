package dev.waybill.ledger.results;

import org.jspecify.annotations.Nullable;

/** What removes an anomaly, in one sentence, and the profile that does it if there is one. */
public record Fix(String text, @Nullable String profile) {}
