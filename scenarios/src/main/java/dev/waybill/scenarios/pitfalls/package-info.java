/**
 * Clients as tutorials write them, which are wrong on purpose, and the idempotent handler that
 * stands beside them. They use the brokers' clients directly, never a production adapter.
 */
@NullMarked
package dev.waybill.scenarios.pitfalls;

import org.jspecify.annotations.NullMarked;
