package dev.waybill.transport;

/** Something that a transport promises under the settings it was opened with. */
public enum Guarantee {
  KEPT_WHILE_AWAY("messages are kept while no consumer is there"),
  REDELIVERS_UNACKNOWLEDGED("a message that was fetched and not acknowledged is delivered again"),
  KEY_ORDER("one consumer gets each key's messages in the order published"),
  KEYLESS_ORDER("one consumer gets messages with no key in the order published"),
  KEY_ORDER_ACROSS_WORKERS("each key's order holds across the members of a group"),
  SHARED("a group's members split the messages"),
  MULTIPLE_GROUPS("several groups each get every message"),
  BROADCAST("every subscriber without a group gets every message"),
  REPLAY("messages can be read again from a position or a time"),
  DELIVERY_COUNT("the broker counts deliveries, so the count survives a crash"),
  NO_CAP("no cap was set that drops unhandled messages"),
  REPLICATED("a publish is confirmed only once replicas have it");

  private final String meaning;

  Guarantee(String meaning) {
    this.meaning = meaning;
  }

  /** The promise as a clause, for messages and tables. */
  public String meaning() {
    return meaning;
  }
}
