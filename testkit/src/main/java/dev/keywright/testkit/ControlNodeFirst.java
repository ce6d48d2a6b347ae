package dev.keywright.testkit;

import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.session.Request;
import com.datastax.oss.driver.api.core.session.Session;
import com.datastax.oss.driver.internal.core.channel.DriverChannel;
import com.datastax.oss.driver.internal.core.loadbalancing.DcInferringLoadBalancingPolicy;
import java.util.Comparator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sends statements that have no routing key, and so all DDL, to the driver's control node.
 *
 * <p>The driver asks that node whether the schema has spread. If another node took the change, the
 * control node can say yes before it has heard of it.
 */
public final class ControlNodeFirst extends DcInferringLoadBalancingPolicy {
  /** Called by the driver. */
  public ControlNodeFirst(DriverContext context, String profileName) {
    super(context, profileName);
  }

  @Override
  public Queue<Node> newQueryPlan(@Nullable Request request, @Nullable Session session) {
    Queue<Node> plan = super.newQueryPlan(request, session);
    DriverChannel control = context.getControlConnection().channel();
    if (request == null || request.getRoutingKey() != null || control == null) {
      return plan;
    }
    return new ConcurrentLinkedQueue<>(
        plan.stream()
            .sorted(Comparator.comparing(node -> !node.getEndPoint().equals(control.getEndPoint())))
            .toList());
  }
}
