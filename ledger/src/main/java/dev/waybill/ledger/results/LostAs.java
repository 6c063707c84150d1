package dev.waybill.ledger.results;

/**
 * Where the lost messages were after the drain.
 *
 * @param destroyed the broker no longer has them
 * @param stranded held for a consumer that is gone
 * @param skipped still in the log, behind the group's position
 * @param stalled waiting, with nobody reading
 */
public record LostAs(long destroyed, long stranded, long skipped, long stalled) {}
