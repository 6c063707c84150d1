/** The {@code memory://} transport, which lets an application's unit tests run with no broker. */
@NullMarked
package dev.waybill.transport.memory;

import org.jspecify.annotations.NullMarked;
