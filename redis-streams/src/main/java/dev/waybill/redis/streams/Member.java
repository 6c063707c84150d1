package dev.waybill.redis.streams;

/** A consumer in a group. */
record Member(String group, String name) {}
