package dev.keywright.modeler.design;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.schema.Table;
import dev.keywright.modeler.workload.Field;
import dev.keywright.testkit.RandomWorkloads;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class GeneratedDesignsTest {
  @Property(tries = 100, seed = "1")
  void should_give_every_table_a_unique_key_and_every_query_a_plan_or_a_reason(@ForAll long seed) {
    Design design = Designs.of(RandomWorkloads.yaml("ks", seed));

    for (TableDesign table : design.tables()) {
      List<String> key =
          table.layout().copied(table.table().primaryKey()).stream().map(Field::label).toList();
      assertThat(
              table.table().hasCounters()
                  || design.workload().entity(table.layout().entity()).identifiedBy(key))
          .as(table.table().keyNotation())
          .isTrue();
    }
    long refused = Designs.rules(design).stream().filter("unservable-query"::equals).count();
    assertThat(design.reads().size() + design.changes().size() + refused)
        .isEqualTo(design.workload().queries().size());
    assertThat(design.schema()).extracting(Table::name).doesNotHaveDuplicates();
    assertThat(ClusterForecast.of(design).rings())
        .allSatisfy(ring -> assertThat(ring.writes()).allMatch(Double::isFinite));
    assertThat(Designs.of(RandomWorkloads.yaml("ks", seed))).isEqualTo(design);
  }

  @Property(tries = 60, seed = "2")
  void should_keep_every_unpinned_table_within_the_limits(@ForAll long seed) {
    Design design =
        Designs.of(RandomWorkloads.yaml("ks", seed).replaceAll("(?m)^    (bucket|salt): .*\n", ""));

    assertThat(Designs.rules(design)).doesNotContain("oversized-partition", "hot-partition");
  }
}
