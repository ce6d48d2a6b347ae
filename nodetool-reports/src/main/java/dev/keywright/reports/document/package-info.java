/**
 * What a report shows, apart from how a format draws it. All text is plain: renderers escape it.
 */
@NullMarked
package dev.keywright.reports.document;

import org.jspecify.annotations.NullMarked;
