/**
 * Messages as lines of text or JSON: what {@code publish} reads and {@code consume} prints.
 *
 * <p>Nothing here knows a broker or an option.
 */
@NullMarked
package dev.waybill.cli.lines;

import org.jspecify.annotations.NullMarked;
