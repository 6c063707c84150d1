/**
 * Child processes, scratch folders and ports that do not outlive this JVM, even when it gets
 * SIGKILL.
 *
 * <p>Nothing here knows what a child is for.
 */
@NullMarked
package dev.waybill.brokers.process;

import org.jspecify.annotations.NullMarked;
