/** Opens files, folders and archives as streams, within limits. Nothing is extracted to disk. */
@NullMarked
package dev.keywright.reports.bundle;

import org.jspecify.annotations.NullMarked;
