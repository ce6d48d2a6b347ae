package dev.keywright.modeler.design;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.modeler.design.Draft.Slot;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out the fewest tables, and their keys, that serve the reads of one entity. */
final class Keys {
  /*
   * A read's equalities are its partition key, and its order or range leads the clustering. Reads
   * are placed broadest first, each in the first table that it fits, where it may lengthen the
   * clustering. A read with more equalities than a table's partition key joins it only if that table
   * needs no split, which would make the narrow read pay for the broad one. Each key is then closed
   * with the fewest columns that identify a row. Reads of single rows come last: any table whose
   * whole key they fix will do.
   */
  private final Usage usage;
  private final Entity entity;
  private final Splitter splitter;
  private final List<Draft> drafts = new ArrayList<>();
  private final Map<Draft, Boolean> roomy = new HashMap<>();

  Keys(Usage usage, Entity entity, Splitter splitter) {
    this.usage = usage;
    this.entity = entity;
    this.splitter = splitter;
  }

  List<Draft> draft(List<Need> needs) {
    needs.stream()
        .filter(need -> !counted(need) && !identifies(need.fixed()))
        .sorted(
            Comparator.comparingInt((Need need) -> need.fixed().size())
                .thenComparingInt(need -> -tail(need).size()))
        .forEach(this::placeMany);
    drafts.forEach(this::close);
    needs.stream()
        .filter(need -> !counted(need) && identifies(need.fixed()))
        .forEach(this::placeOne);
    keepUnreadColumns();
    needs.stream().filter(this::counted).forEach(this::placeCounter);
    return drafts;
  }

  private boolean counted(Need need) {
    return !need.select().aggregates().isEmpty()
        && Counters.whyNot(usage.workload(), need.select()).isEmpty();
  }

  /** The clustering that a read wants after its equalities. */
  private List<Slot> tail(Need need) {
    List<Field> key = new ArrayList<>(need.fixed());
    List<Field> ranged = need.ranged();
    List<Sql.Sort> order =
        need.select().order().stream().filter(term -> !key.contains(term.field())).toList();
    Field slice =
        ranged.stream()
            .filter(this::isClock)
            .findAny()
            .orElse(ranged.isEmpty() ? null : ranged.getFirst());
    // With a range on one column and an order by another, a LIMIT favours reading in order and
    // filtering, as that can stop early; a range of time is usually too narrow for that.
    boolean sliceFirst =
        slice != null
            && (order.isEmpty()
                || (!ranged.contains(order.getFirst().field())
                    && (need.select().limit() == null || isClock(slice))));
    if (slice != null && sliceFirst) {
      return List.of(new Slot(slice, null, need.purpose() + " reads a range of it"));
    }
    List<Slot> tail = new ArrayList<>();
    for (Sql.Sort term : order) {
      if (!identifies(key)) {
        key.add(term.field());
        tail.add(new Slot(term.field(), term.order(), need.purpose() + " sorts by it"));
      }
    }
    return List.copyOf(tail);
  }

  private void placeMany(Need need) {
    List<Field> fixed = need.fixed();
    List<Slot> tail = tail(need);
    for (Draft draft : candidates(need, fixed, false)) {
      List<Slot> equalities =
          fixed.stream()
              .filter(field -> !draft.partition.contains(field))
              .map(field ->
                  new Slot(field, null, need.purpose() + " looks it up within a partition"))
              .toList();
      Optional<List<Slot>> clustering =
          draft.clusteringFor(equalities, tail).filter(slots -> keepsEveryRow(draft, slots));
      boolean named =
          need.pins().table() != null && need.pins().table().equals(draft.pins().table());
      if (named || (clustering.isPresent() && (equalities.isEmpty() || roomy(draft)))) {
        clustering.ifPresent(slots -> {
          draft.clustering.clear();
          draft.clustering.addAll(slots);
        });
        draft.add(need);
        return;
      }
    }
    open(need, fixed, false).clustering.addAll(tail);
  }

  private void placeOne(Need need) {
    List<Field> fixed = need.fixed();
    for (Draft draft : candidates(need, fixed, false)) {
      boolean named =
          need.pins().table() != null && need.pins().table().equals(draft.pins().table());
      boolean findsBucket =
          draft.clustering.isEmpty()
              || fixed.stream().anyMatch(this::isClock)
              || !splitter.buckets(draft);
      if (named || (!draft.partition.isEmpty() && fixed.containsAll(draft.key()) && findsBucket)) {
        draft.add(need);
        return;
      }
    }
    List<Field> identity =
        entity.identities().stream()
            .map(Field::own)
            .filter(fixed::containsAll)
            .findFirst()
            .orElseThrow();
    open(need, identity, false);
  }

  private void placeCounter(Need need) {
    List<Field> fixed = need.fixed();
    candidates(need, fixed, true).stream()
        .filter(draft -> draft.partition.size() == fixed.size())
        .findFirst()
        .ifPresentOrElse(draft -> draft.add(need), () -> open(need, fixed, true));
  }

  /** The tables that hold every row that a read wants and no other, its pinned one first. */
  private List<Draft> candidates(Need need, List<Field> fixed, boolean counters) {
    Set<Join> narrowing = narrowing(need.select().joins());
    List<Field> ranged = need.ranged();
    return drafts.stream()
        .filter(draft -> draft.counters == counters && fixed.containsAll(draft.partition))
        .filter(draft -> draft.allows(need.pins()) && narrowing(draft.joins).equals(narrowing))
        .filter(draft ->
            draft.clustering.stream()
                .map(Slot::field)
                .allMatch(field ->
                    !usage.optional(entity, field)
                        || fixed.contains(field)
                        || ranged.contains(field)))
        .sorted(
            Comparator.comparing(
                draft -> need.pins().table() == null || draft.pins().table() == null))
        .toList();
  }

  /** Whether longer clustering leaves no row out, and adds nothing to a key that is complete. */
  private boolean keepsEveryRow(Draft draft, List<Slot> clustering) {
    List<Slot> added = clustering.subList(draft.clustering.size(), clustering.size());
    return added.isEmpty()
        || (!identifies(draft.key())
            && added.stream().noneMatch(slot -> usage.optional(entity, slot.field())));
  }

  private Draft open(Need need, List<Field> partition, boolean counters) {
    var draft = new Draft(entity, partition, counters);
    draft.add(need);
    drafts.add(draft);
    return draft;
  }

  private void close(Draft draft) {
    if (draft.clustering.isEmpty()
        && draft.partition.stream().noneMatch(this::isClock)
        && splitter.buckets(draft)) {
      Order order = entity.time() == null ? Order.ASC : Order.DESC;
      draft.clustering.add(
          new Slot(clock().orElseThrow(), order, "lets a read take the buckets one after another"));
    }
    List<Field> key = draft.key();
    List<Field> fewest = null;
    List<String> identity = entity.id();
    for (List<String> next : entity.identities()) {
      List<Field> missing = Field.own(next).stream().filter(field -> !key.contains(field)).toList();
      boolean stable =
          missing.stream()
              .noneMatch(field -> usage.optional(entity, field) || usage.changes(entity, field));
      // On a tie, the identity that the key has more of is the more natural one.
      boolean better =
          fewest == null
              || missing.size() < fewest.size()
              || (missing.size() == fewest.size() && next.size() > identity.size());
      if (fewest == null || (stable && better)) {
        fewest = missing;
        identity = next;
      }
    }
    String reason =
        "makes the key unique: without %s, one %s could overwrite another"
            .formatted(
                identity.size() == 1 ? "it" : "all of (" + String.join(", ", identity) + ")",
                entity.name());
    Objects.requireNonNull(fewest)
        .forEach(field -> draft.clustering.add(new Slot(field, null, reason)));
  }

  private void keepUnreadColumns() {
    Optional<Draft> home =
        drafts.stream()
            .min(
                Comparator.comparing((Draft draft) -> !narrowing(draft.joins).isEmpty())
                    .thenComparing(draft ->
                        draft.key().stream().anyMatch(field -> usage.optional(entity, field)))
                    .thenComparing(draft -> !draft.clustering.isEmpty()));
    Set<Field> unread = new LinkedHashSet<>(Field.own(Column.names(entity.columns())));
    for (Draft draft : drafts) {
      unread.removeAll(draft.stored);
      draft.key().forEach(unread::remove);
    }
    home.ifPresent(draft -> {
      draft.unread.addAll(unread);
      draft.stored.addAll(unread);
    });
  }

  private boolean roomy(Draft draft) {
    return !draft.partition.isEmpty() && roomy.computeIfAbsent(draft, splitter::roomy);
  }

  private Set<Join> narrowing(Collection<Join> joins) {
    return joins.stream()
        .filter(join -> !usage.alwaysFinds(entity, join))
        .collect(Collectors.toSet());
  }

  private boolean identifies(List<Field> fields) {
    return entity.identifiedBy(
        fields.stream().filter(field -> field.join() == null).map(Field::column).toList());
  }

  private Optional<Field> clock() {
    return Optional.ofNullable(entity.time() == null ? entity.sequence() : entity.time().column())
        .map(Field::own);
  }

  private boolean isClock(Field field) {
    return clock().filter(field::equals).isPresent();
  }
}
