/** What an application stores, how much of it, and what it asks. */
@NullMarked
package dev.keywright.modeler.workload;

import org.jspecify.annotations.NullMarked;
