/** Runs scenarios, and hands out real brokers, from JUnit. */
@NullMarked
package dev.waybill.scenarios.junit;

import org.jspecify.annotations.NullMarked;
