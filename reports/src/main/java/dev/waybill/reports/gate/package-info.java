/** Decides whether results pass: by their verdicts, by requirements, and against a baseline. */
@NullMarked
package dev.waybill.reports.gate;

import org.jspecify.annotations.NullMarked;
