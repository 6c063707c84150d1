package dev.waybill.examples.orders;

import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Subscriber;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/**
 * Takes orders over HTTP and bills them in the background. Spring closes both beans when it stops.
 */
@SpringBootApplication(proxyBeanMethods = false)
public final class OrderService {
  static final String TOPIC = "orders";

  public static void main(String[] arguments) {
    SpringApplication.run(OrderService.class, arguments);
  }

  @Bean
  Transport transport(@Value("${orders.url}") String url) {
    return Transports.open(url, Guarantee.REDELIVERS_UNACKNOWLEDGED, Guarantee.KEY_ORDER);
  }

  @Bean
  Subscriber billingSubscriber(Transport transport, Billing billing) {
    return transport.subscribe(TOPIC, "billing", delivery -> billing.bill(delivery.message()));
  }
}
