package dev.keywright.modeler.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.schema.Ddl;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Statement;
import dev.keywright.modeler.predict.Hazards;
import dev.keywright.testkit.RandomWorkloads;
import dev.keywright.testkit.TestCassandra;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A real node accepts what the designer writes, and behaves as its advice says. */
class DesignsOnCassandraTest {
  private final TestCassandra cassandra = TestCassandra.shared();
  private final CqlSession session = cassandra.session();

  @Property(tries = 8, seed = "3", shrinking = ShrinkingMode.OFF)
  void should_accept_the_ddl_and_prepare_every_planned_statement(@ForAll long seed) {
    createAndPrepare(Designs.of(RandomWorkloads.yaml(cassandra.createKeyspace(), seed)));
  }

  @Example
  void should_accept_awkward_names_and_types() {
    createAndPrepare(
        Designs.of(
            """
            keyspace: %s
            types:
              inner: {to: int}
              outer: {parts: list<frozen<inner>>, Note: text}
            entities:
              Order Line:
                id: [tags, token]
                columns:
                  tags: set<text>
                  token: timeuuid
                  salt: int
                  month: outer
                  it's: duration
                  v: vector<float, 3>
                time: token
                retention: 30 days
            queries:
              a:
                sql: SELECT * FROM "Order Line" WHERE tags = ? AND month = ? ORDER BY token LIMIT 3
                bucket: month
                salt: 2 for hot keys
              b: UPDATE "Order Line" SET "it's" = ?, month = ? WHERE tags = ? AND token = ?
            """
                .formatted(cassandra.createKeyspace())));
  }

  @Example
  void should_behave_as_the_plans_and_the_queue_finding_assume() {
    String table = cassandra.createKeyspace() + ".t";
    session.execute("CREATE TABLE " + table + " (k int, c int, PRIMARY KEY (k, c))");

    session.execute(
        "BEGIN BATCH DELETE FROM %1$s WHERE k = 1 AND c = 1; INSERT INTO %1$s (k, c) VALUES (1, 1); APPLY BATCH"
            .formatted(table));
    assertThat(session.execute("SELECT * FROM " + table + " WHERE k = 1"))
        .as("a delete wins a tie")
        .isEmpty();

    assertThatThrownBy(
            () -> session.execute("SELECT * FROM " + table + " WHERE k IN (1, 2) ORDER BY c"))
        .hasMessageContaining("Cannot page");

    PreparedStatement delete = session.prepare("DELETE FROM " + table + " WHERE k = 2 AND c = ?");
    for (int start = 0; start <= Hazards.FAILING_TOMBSTONES; start += 1000) {
      var batch = BatchStatement.builder(BatchType.UNLOGGED);
      IntStream.range(start, start + 1000).forEach(c -> batch.addStatement(delete.bind(c)));
      session.execute(batch.build());
    }
    assertThatThrownBy(() ->
            session.execute(
                SimpleStatement.newInstance("SELECT * FROM " + table + " WHERE k = 2 LIMIT 1")))
        .isInstanceOf(DriverException.class)
        .hasMessageContaining("failure during read");
    assertThat(session.execute("SELECT * FROM " + table + " WHERE k = 2 AND c > 100900"))
        .as("a cursor skips them")
        .isEmpty();
  }

  private void createAndPrepare(Design design) {
    Ddl.create(design.schema()).forEach(session::execute);
    for (Statement statement : statements(design).toList()) {
      assertThat(statement.cql()).doesNotContain("ALLOW FILTERING");
      assertThat(session.prepare(statement.cql()).getVariableDefinitions())
          .as(statement.cql())
          .hasSameSizeAs(statement.markers());
    }
    for (SaltDirectory directory : design.directories()) {
      assertThat(session.prepare(directory.read()).getVariableDefinitions())
          .hasSameSizeAs(directory.key());
      assertThat(session.prepare(directory.write()).getVariableDefinitions())
          .hasSize(directory.key().size() + 1);
    }
  }

  private static Stream<Statement> statements(Design design) {
    return Stream.of(
            design.reads().values().stream().flatMap(DesignsOnCassandraTest::statements),
            design.inserts().values().stream()
                .flatMap(plan -> statements(plan.lookups(), plan.mutations())),
            design.changes().values().stream().flatMap(DesignsOnCassandraTest::statements))
        .flatMap(Function.identity());
  }

  private static Stream<Statement> statements(ChangePlan plan) {
    if (plan instanceof ChangePlan.ReadFirst change) {
      return Stream.of(
              statements(change.find()),
              statements(change.lookups(), change.mutations()),
              change.cascades().stream()
                  .flatMap(next ->
                      Stream.concat(
                          statements(next.find()), statements(next.lookups(), next.mutations()))))
          .flatMap(Function.identity());
    }
    return ((ChangePlan.Blind) plan).sweeps().stream().map(ChangePlan.Sweep::statement);
  }

  private static Stream<Statement> statements(List<Lookup> lookups, List<Mutation> mutations) {
    return Stream.concat(
        lookups.stream().flatMap(lookup -> statements(lookup.read())),
        mutations.stream().map(Mutation::statement));
  }

  private static Stream<Statement> statements(ReadPlan plan) {
    return Stream.concat(Stream.of(plan.first()), plan.resume().stream());
  }
}
