package dev.waybill.examples.orders;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.Message;
import tools.jackson.databind.json.JsonMapper;

/** An order, as a client posts it and as it travels. */
record Order(String id, String customer, long cents) {
  Order {
    requireNonNull(id, "An order needs an id.");
    requireNonNull(customer, "An order needs a customer.");
  }

  static Order from(Message message) {
    return JsonMapper.shared().readValue(message.value(), Order.class);
  }

  /** Keyed by customer, so that each customer's orders are billed in turn. */
  Message toMessage() {
    return Message.of(customer, JsonMapper.shared().writeValueAsBytes(this));
  }
}
