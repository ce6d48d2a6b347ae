package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.session.ProgrammaticArguments;
import com.datastax.oss.driver.internal.core.context.DefaultDriverContext;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.SchemaQueries;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.SchemaQueriesFactory;
import java.util.concurrent.CompletableFuture;

/**
 * Builds a session that can read the schema again after it has lost a node.
 *
 * <p>If a refresh begins while the control connection is down, driver 4.19's query factory throws,
 * and its MetadataManager then takes that refresh to be running for ever: every later one hangs. It
 * does recover from queries that fail, so this turns the one failure into the other.
 */
final class SteadySessionBuilder extends CqlSessionBuilder {
  @Override
  protected DriverContext buildContext(DriverConfigLoader config, ProgrammaticArguments arguments) {
    return new DefaultDriverContext(config, arguments) {
      @Override
      protected SchemaQueriesFactory buildSchemaQueriesFactory() {
        SchemaQueriesFactory factory = super.buildSchemaQueriesFactory();
        return () -> queries(factory);
      }
    };
  }

  private static SchemaQueries queries(SchemaQueriesFactory factory) {
    try {
      return factory.newInstance();
    } catch (IllegalStateException noControlConnection) {
      return () -> CompletableFuture.failedFuture(noControlConnection);
    }
  }
}
