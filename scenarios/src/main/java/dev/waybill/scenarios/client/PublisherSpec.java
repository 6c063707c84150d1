package dev.waybill.scenarios.client;

import dev.waybill.scenarios.model.Clients;
import java.io.Serializable;

/**
 * All that a publisher needs to know, in this process or another.
 *
 * @param history the folder of the cell's history
 */
public record PublisherSpec(Place place, String history, Payloads payloads, Clients clients)
    implements Serializable {}
