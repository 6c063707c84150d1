/**
 * {@code index.html}: one page that needs no network.
 *
 * <p>The markup is in {@code src/main/jte}, which is compiled into this package and escapes every
 * value. The classes here prepare what the templates show.
 */
@NullMarked
package dev.waybill.reports.html;

import org.jspecify.annotations.NullMarked;
