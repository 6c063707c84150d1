/**
 * Reads scenarios and profiles from YAML. The built-in ones are written in the same language as a
 * user's suite.
 */
@NullMarked
package dev.waybill.scenarios.catalogue;

import org.jspecify.annotations.NullMarked;
