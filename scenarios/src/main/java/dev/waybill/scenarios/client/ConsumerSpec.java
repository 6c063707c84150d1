package dev.waybill.scenarios.client;

import dev.waybill.scenarios.model.Clients;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All that a consumer needs to know, in this process or another.
 *
 * @param judgedAs its group in the history
 * @param history the folder of the cell's history
 * @param hold where it is held from the start
 */
public record ConsumerSpec(
    Place place,
    String judgedAs,
    String history,
    Payloads payloads,
    Clients clients,
    Behaviour behaviour,
    @Nullable Hold hold)
    implements Serializable {}
