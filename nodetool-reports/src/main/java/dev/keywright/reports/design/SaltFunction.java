package dev.keywright.reports.design;

import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.TestVector;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.salt.Salt;
import java.util.List;

/** A table's salt function, in words and test vectors. */
record SaltFunction(Layout layout, Origin.Salted salt) {
  String specification() {
    String function =
        salt.random()
            ? "a random number from 0 to " + (salt.count() - 1) + ", new for each write"
            : Salt.specification(sources(), salt.count());
    SaltDirectory directory = salt.directory();
    return directory == null
        ? function
        : "%s, for a key with %d salts in %s; 0 for a key that is not there"
            .formatted(function, salt.count(), directory.table().name().name());
  }

  List<TestVector> testVectors() {
    return salt.random() ? List.of() : Salt.testVectors(sources(), salt.count());
  }

  private List<Column> sources() {
    return salt.fields().stream().map(field -> layout.column(field).orElseThrow()).toList();
  }
}
