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

  static final String MEANINGS =
      "0 fine, 1 findings at or above --fail-on, 2 bad usage or input, 3 the cluster failed or"
          + " refused, 4 partial result, 70 a bug in Keywright, 130 interrupted with no result.";

  private ExitCode() {}
}
