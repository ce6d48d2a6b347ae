/** Documents as terminal text and as Markdown. */
@NullMarked
package dev.keywright.reports.text;

import org.jspecify.annotations.NullMarked;
