package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "See a bad key found, fixed and proven on a throwaway cluster.")
final class DemoCommand {}
