package dev.keywright.testkit;

import com.datastax.oss.driver.api.core.CqlSession;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Supplies the shared node to parameters of type {@link TestCassandra} or {@link CqlSession}.
 *
 * <pre>{@code
 * @ExtendWith(CassandraExtension.class)
 * class ScanTest {
 *   @Test
 *   void should_count_rows(TestCassandra cassandra) {
 *     String keyspace = cassandra.createKeyspace();
 *   }
 * }
 * }</pre>
 */
public final class CassandraExtension implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == TestCassandra.class || type == CqlSession.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestCassandra cassandra = TestCassandra.shared();
    return parameter.getParameter().getType() == CqlSession.class ? cassandra.session() : cassandra;
  }
}
