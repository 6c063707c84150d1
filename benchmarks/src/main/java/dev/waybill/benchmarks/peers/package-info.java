/**
 * Our adapters beside Spring and the raw clients, under one load generator on the same broker.
 * Start at {@link dev.waybill.benchmarks.peers.Peers}.
 */
@NullMarked
package dev.waybill.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
