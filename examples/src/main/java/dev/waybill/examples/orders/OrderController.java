package dev.waybill.examples.orders;

import dev.waybill.transport.PublishException;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Transport;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The HTTP side. An order is accepted only once the broker has confirmed it. */
@RestController
final class OrderController {
  private final Publisher orders;
  private final Billing billing;

  OrderController(Transport transport, Billing billing) {
    this.orders = transport.publisher(OrderService.TOPIC);
    this.billing = billing;
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.ACCEPTED)
  void place(@RequestBody Order order) {
    orders.publish(order.toMessage()).join();
  }

  @GetMapping("/customers/{customer}/owed")
  long owed(@PathVariable String customer) {
    return billing.owedBy(customer);
  }

  @ExceptionHandler(PublishException.class)
  @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
  String notConfirmed() {
    return "The order was not confirmed. Send it again with the same id.\n";
  }
}
