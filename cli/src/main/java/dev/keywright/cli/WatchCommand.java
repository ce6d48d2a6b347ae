package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "watch", description = "Watch the hottest partitions, ranges and nodes.")
final class WatchCommand {}
