package dev.keywright.loader.generate;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.loader.executor.RowShape;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.predict.History;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.run.Forecast;
import dev.keywright.modeler.run.Scale;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A workload's rows at one scale. They are made on demand, so a dataset of any size is small. */
public final class Dataset {
  private final Design design;
  private final Scale scale;
  private final Map<String, EntityRows> entities = new LinkedHashMap<>();
  private final List<EntityRows> history = new ArrayList<>();

  /** The rows of a design's workload. */
  public Dataset(Design design, Scale scale) {
    this.design = design;
    this.scale = scale;
    for (Census.Entry entry : new Census(design).at(scale)) {
      Entity entity = entry.population().entity;
      var rows =
          new EntityRows(
              new RowShape(design, entity),
              entry.population(),
              entry.numbering(),
              entry.references(),
              scale,
              this::of);
      entities.put(entity.name(), rows);
      if (entry.joined() || !scale.history().isZero()) {
        history.add(rows);
      }
    }
  }

  /** The design whose tables the rows are for. */
  public Design design() {
    return design;
  }

  /** How much is generated. */
  public Scale scale() {
    return scale;
  }

  /** The rows of one entity. */
  public EntityRows of(String entity) {
    return Objects.requireNonNull(entities.get(entity), entity);
  }

  /** What a history writes, parents first. One of no length writes only what others join. */
  public List<EntityRows> history() {
    return history;
  }

  /**
   * What the history should make of each of the design's tables.
   *
   * @param newFormat whether the cluster writes {@code oa} or BTI files
   */
  public List<Forecast> forecasts(int replication, boolean newFormat) {
    var predictor =
        new Predictor(asGenerated(replication), new History(scale.end(), scale.history()));
    return design.tables().stream()
        .map(TableDesign::layout)
        .map(layout -> forecast(predictor, layout, newFormat ? SizeModel.NEW_FORMAT_SAVING : 0))
        .toList();
  }

  private Forecast forecast(Predictor predictor, Layout layout, int saving) {
    EntityRows entity = of(layout.entity());
    long rows = history.contains(entity) ? entity.rows() : 0;
    Prediction prediction = predictor.predict(layout, List.of());
    boolean counters = layout.table().hasCounters();
    boolean bound =
        !layout.table().clustering().isEmpty()
            && (counters
                || predictor.volume(layout).basis() == KeyVolume.Basis.UPPER_BOUND
                || layout.copied(layout.table().partitionKey()).stream()
                    .anyMatch(field -> field.join() != null));
    return new Forecast(
        layout.table().name(),
        rows,
        counters ? 0 : rows * prediction.rowBytes(),
        rows == 0 || scale.history().isZero() ? null : fullest(layout, prediction, saving),
        bound ? Certainty.BOUND : Certainty.ESTIMATE);
  }

  /**
   * A hash does not share rows out exactly. The fullest of n salts lies about sqrt(ln n) standard
   * deviations above their mean, which shows in a small load.
   */
  private static Prediction.@Nullable Size fullest(
      Layout layout, Prediction prediction, int saving) {
    Prediction.Size mean = prediction.largest();
    if (mean == null) {
      return null;
    }
    boolean hashed = !layout.table().clustering().isEmpty() && !layout.table().hasCounters();
    int salts = hashed ? layout.salt().map(Origin.Salted::count).orElse(1) : 1;
    double more = Math.sqrt(Math.log(salts) * mean.rows() * (1 - 1.0 / salts));
    return new Prediction.Size(
        mean.rows() + more,
        mean.cells() * (1 + more / mean.rows()),
        mean.bytes() + more * prediction.rowBytes() - saving);
  }

  /** The workload with the volumes that this scale really gives. */
  private Workload asGenerated(int replication) {
    Workload workload = design.workload();
    ClusterShape cluster = workload.cluster();
    return new Workload(
        workload.keyspace(),
        new ClusterShape(
            cluster.nodes(),
            replication,
            cluster.version(),
            cluster.partitioner(),
            cluster.assumed()),
        workload.limits(),
        workload.entities().stream().map(this::asGenerated).toList(),
        workload.queries(),
        workload.accepted());
  }

  private Entity asGenerated(Entity entity) {
    return entity.with(entity.retention(), of(entity.name()).numbering().volumes());
  }
}
