/** The user's own servers. Nothing here writes to one, and every way to harm one is refused. */
@NullMarked
package dev.waybill.brokers.external;

import org.jspecify.annotations.NullMarked;
