package dev.waybill.brokers;

/**
 * The way through a proxy: clients connect to the entrance, and the proxy connects to the target.
 */
public record Route(Address entrance, Address target) {}
