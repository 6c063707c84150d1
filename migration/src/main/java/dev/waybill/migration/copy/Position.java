package dev.waybill.migration.copy;

/**
 * How far a source has been read.
 *
 * @param at a stream's id, a batch's number, or Kafka's next offsets
 * @param count for a stream, how many entries had ever been added up to there; otherwise 0
 */
public record Position(String at, long count) {}
