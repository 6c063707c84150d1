package dev.waybill.migration;

import java.util.List;

/**
 * What a rollback did, or would do.
 *
 * @param carriedBack records that were only in Kafka, and that this call added to the stream
 */
public record Rollback(long carriedBack, List<Handover> groups) {}
