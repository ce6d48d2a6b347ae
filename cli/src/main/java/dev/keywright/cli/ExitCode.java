package dev.keywright.cli;

/** What the process tells its caller. */
final class ExitCode {
  static final int FINE = 0;
  static final int FINDINGS = 1;
  static final int BAD_INPUT = 2;
  static final int CLUSTER_FAILED = 3;
  static final int PARTIAL = 4;

  /** A bug in Keywright; sysexits.h calls it EX_SOFTWARE. */
  static final int BUG = 70;

  /** Ctrl-C before there was any result, as shells report it. */
  static final int INTERRUPTED = 130;

  private ExitCode() {}
}
