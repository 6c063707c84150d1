package dev.waybill.examples.orders;

import dev.waybill.transport.Message;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Stands in for a database of invoices. */
@Component
final class Billing {
  private final Map<String, Order> invoices = new ConcurrentHashMap<>();

  /** A message can come twice, so an order's id is the invoice's unique key. */
  void bill(Message message) {
    Order order = Order.from(message);
    invoices.putIfAbsent(order.id(), order);
  }

  long owedBy(String customer) {
    return invoices.values().stream()
        .filter(order -> order.customer().equals(customer))
        .mapToLong(Order::cents)
        .sum();
  }
}
