package dev.keywright.reports.document;

import java.util.List;

/**
 * One report, for a reader.
 *
 * @param subtitle one line on what it was made from; may be empty
 */
public record Document(String title, String subtitle, List<Block> blocks) {}
