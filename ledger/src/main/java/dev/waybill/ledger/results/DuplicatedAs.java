package dev.waybill.ledger.results;

/** Whether duplicates came from a second copy in the broker or a second delivery of one copy. */
public record DuplicatedAs(long storedTwice, long deliveredTwice) {}
