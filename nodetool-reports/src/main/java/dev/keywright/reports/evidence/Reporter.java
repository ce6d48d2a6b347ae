package dev.keywright.reports.evidence;

/**
 * The node that printed something.
 *
 * @param certain whether the name is the node's own; otherwise it is a file's name or a shell's
 *     host, and two outputs under it may come from two nodes
 */
public record Reporter(String name, boolean certain) {}
