package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "sandbox", description = "Start, inspect or stop a local cluster.")
final class SandboxCommand {}
