package dev.waybill.migration;

import java.util.List;

/**
 * What a rollback did, or would do.
 *
 * @param carriedBack records that were only in Kafka, and that this call added to the stream
 * @param leftInKafka records that producers wrote meanwhile, which it takes another rollback to
 *     carry
 */
public record Rollback(long carriedBack, long leftInKafka, List<Handover> groups) {}
