package dev.keywright.loader.plugin;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.connection.Connection;
import java.time.Duration;
import java.util.List;

/** The plugin on one node. Its tables describe that node alone, so every query is pinned to it. */
public record PluginNode(Connection connection, String address) {
  private static final int FORMAT_VERSION = 1;
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  // The plugin bounds its answers, and would build one again for each page.
  private static final int PAGE_SIZE = 100_000;

  /** Fails with the reason, unless the plugin is on and this role may read it. */
  public void requireOn() throws InterruptedException {
    Row status;
    try {
      status = select("* FROM keywright.status").getFirst();
    } catch (ClusterException e) {
      throw e.getCause() instanceof InvalidQueryException
          ? new ClusterException("The plugin is not installed.", e)
          : e;
    }
    if (!"on".equals(status.getString("state"))) {
      throw new ClusterException("The plugin is " + status.getString("state") + ".");
    }
    if (status.getInt("format_version") != FORMAT_VERSION) {
      throw new ClusterException("The plugin belongs to another version of Keywright.");
    }
  }

  boolean isOn() throws InterruptedException {
    try {
      requireOn();
      return true;
    } catch (ClusterException _) {
      return false;
    }
  }

  /** Runs what follows the word SELECT. */
  public List<Row> select(String rest, Object... values) throws InterruptedException {
    return connection.rows(statement(rest, values));
  }

  SimpleStatement statement(String rest, Object... values) {
    return SimpleStatement.newInstance("SELECT " + rest, values)
        .setNode(connection.node(address))
        .setTimeout(PATIENCE)
        .setPageSize(PAGE_SIZE);
  }
}
