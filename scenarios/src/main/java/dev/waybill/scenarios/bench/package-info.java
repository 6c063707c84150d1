/**
 * The load generator behind {@code waybill bench}: end-to-end throughput and latency, with every
 * message checked for loss and duplicates. No fault is injected here.
 */
@NullMarked
package dev.waybill.scenarios.bench;

import org.jspecify.annotations.NullMarked;
