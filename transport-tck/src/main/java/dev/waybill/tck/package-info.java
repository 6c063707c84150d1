/**
 * The SPI's numbered rules as tests. An adapter's author extends {@link
 * dev.waybill.tck.TransportContract}.
 */
@NullMarked
package dev.waybill.tck;

import org.jspecify.annotations.NullMarked;
