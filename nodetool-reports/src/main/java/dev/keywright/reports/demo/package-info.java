/** The demo's story: two bad keys, each beside its fix. */
@NullMarked
package dev.keywright.reports.demo;

import org.jspecify.annotations.NullMarked;
