package dev.waybill.kafka;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Puts a Kafka client's errors into sentences, with the next step where there is one. */
final class Diagnosis {
  private Diagnosis() {}

  static String of(Throwable error) {
    Throwable named = error;
    while (!(named instanceof ApiException) && named.getCause() != null) {
      named = named.getCause();
    }
    return (sentence(named) + " " + advice(named)).strip();
  }

  /** Why a client could not be made. */
  static String ofSettings(KafkaException error) {
    List<Throwable> chain =
        Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause).toList();
    if (chain.stream()
        .flatMap(each -> Stream.of(each.getStackTrace()))
        .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
      return "sasl.jaas.config is malformed. Write it as MODULE required username=\"...\" password=\"...\";";
    }
    // The outer ones only say that a client could not be made.
    return chain.stream()
        .skip(Math.max(0, chain.size() - 2))
        .map(Diagnosis::sentence)
        .collect(joining(" "));
  }

  private static String sentence(Throwable error) {
    String message = requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
    // The client of the consumer protocol gives only the name of the class that it wrapped.
    if (error instanceof TimeoutException && message.equals(String.valueOf(error.getCause()))) {
      message = "No answer came in time";
    }
    if (error instanceof SslAuthenticationException && error.getCause() != null) {
      message += ": " + error.getCause().getMessage();
    }
    return message.endsWith(".") ? message : message + ".";
  }

  private static String advice(Throwable error) {
    if (error instanceof SslAuthenticationException) {
      return "Check ca=FILE, and that the broker's certificate names this host.";
    } else if (error instanceof AuthenticationException) {
      return "Check the user, the password and sasl.mechanism, and that this port expects SASL.";
    } else if (error instanceof AuthorizationException) {
      return "Ask for that permission in the cluster's ACLs.";
    } else if (error instanceof TimeoutException) {
      return "Check that the brokers are up and reachable at the addresses they advertise, and whether they expect tls=true or a login.";
    } else if (error instanceof InvalidSessionTimeoutException) {
      return "Set lease between the broker's group.min.session.timeout.ms (6s by default) and its maximum.";
    } else if (error instanceof FencedInstanceIdException) {
      return "Another process has taken this consumer's name. Give each live consumer its own.";
    } else if (error instanceof RecordTooLargeException) {
      return "Raise the topic's max.message.bytes, or send smaller messages.";
    }
    return "";
  }
}
