package dev.waybill.ledger.history;

/**
 * Who an event is by: a producer, a consumer or a fault. What has no name has the empty one.
 *
 * @param number from 0, the same for the same group and name throughout one history
 * @param group a consumer's group
 */
public record Actor(int number, String group, String name) {}
