/**
 * The {@code waybill} command: argument parsing and wiring only.
 *
 * <p>Results go to standard output and progress to standard error. Logic belongs in the modules.
 */
@NullMarked
package dev.waybill.cli;

import org.jspecify.annotations.NullMarked;
