/**
 * What an application uses to publish and consume, whichever broker its URL names. Start at {@link
 * dev.waybill.transport.Transports}.
 *
 * <p>The publish window and the handler loop are written here once. Nothing here knows a broker.
 */
@NullMarked
package dev.waybill.transport;

import org.jspecify.annotations.NullMarked;
