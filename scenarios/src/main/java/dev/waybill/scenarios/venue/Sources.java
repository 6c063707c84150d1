package dev.waybill.scenarios.venue;

import dev.waybill.brokers.BrokerSource;
import dev.waybill.transport.spi.TransportProvider;
import java.util.Set;

/**
 * Where a run's servers come from.
 *
 * @param external the kinds for which {@code brokers} gives the user's own server
 */
public record Sources(BrokerSource brokers, Set<TransportProvider.Server> external) {}
