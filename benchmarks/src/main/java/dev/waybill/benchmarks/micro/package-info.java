/** JMH benchmarks of the code that runs once for each message or event. */
@NullMarked
package dev.waybill.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
