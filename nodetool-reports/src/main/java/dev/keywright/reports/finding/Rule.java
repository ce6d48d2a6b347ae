package dev.keywright.reports.finding;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.TableMeasurement;

/** Looks for one kind of fault. A new rule is one class and one line in {@link Verdict}. */
interface Rule {
  /** Records what is wrong with a table, or why that cannot be told. */
  void judge(TableMeasurement table, Inquiry inquiry);

  /** Records what is wrong with the cluster as a whole. */
  default void judge(Cluster cluster, Inquiry inquiry) {}
}
