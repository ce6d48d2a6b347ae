package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "rekey", description = "Try better keys on a table's real rows.")
final class RekeyCommand {}
