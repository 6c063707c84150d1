/**
 * What an adapter implements, and the settings and URL parsing that adapters share. Start at {@link
 * dev.waybill.transport.spi.TransportProvider}.
 */
@NullMarked
package dev.waybill.transport.spi;

import org.jspecify.annotations.NullMarked;
