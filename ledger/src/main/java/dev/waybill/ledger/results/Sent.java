package dev.waybill.ledger.results;

/** How many messages ended each way, counting a message once however often it was tried. */
public record Sent(long confirmed, long rejected, long unknown) {}
