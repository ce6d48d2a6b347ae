/** Documents as one offline web page. */
@NullMarked
package dev.keywright.reports.html;

import org.jspecify.annotations.NullMarked;
