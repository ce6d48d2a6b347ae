package dev.keywright.loader.scan;

import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.scan.SizeSink.Totals;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what a scan added up into {@link Sizes}, and a saved partial scan back again. */
final class ScannedSizes {
  private static final String WITH_BYTES =
      "Every live row was read over CQL. Bytes are computed from the values, as a compacted,"
          + " uncompressed SSTable would hold them; overwritten and deleted data do not count.";
  private static final String ROWS_ONLY = "Every live row was counted over CQL.";

  private final Ring ring;
  private final List<List<Node>> replicas;
  private final KeyCodec codec;
  private final boolean withBytes;
  private final Map<String, Long> savedLargestByNode = new LinkedHashMap<>();
  private Agreement savedAgreement = Agreement.AGREED;

  ScannedSizes(Ring ring, Replication replication, Table table, boolean withBytes) {
    this.ring = ring;
    this.withBytes = withBytes;
    replicas =
        ring.replicas(replication)
            .orElseGet(() -> Collections.nCopies(ring.ranges().size(), List.of()));
    codec = KeyCodec.of(table);
  }

  /** Whether a scan computed bytes. One that read nothing has only its basis to tell. */
  static boolean hasBytes(Sizes scanned) {
    return !scanned.basis().startsWith(ROWS_ONLY);
  }

  /** Adds an earlier partial scan of the same ring to a sink. */
  void restore(Sizes saved, SizeSink into) {
    for (Sizes.Partition partition : saved.largest()) {
      ByteBuffer key = codec.encode(partition.key());
      into.largest.offer(key.hashCode(), key, orZero(partition.bytes()), orZero(partition.rows()));
    }
    saved.histogram().forEach(bin -> into.histogram.record(bin.atLeast(), bin.partitions()));
    for (int i = 0; i < into.byRange.length; i++) {
      Sizes.OfRange range = saved.ranges().get(i);
      into.byRange[i].add(
          orZero(range.partitions()), orZero(range.rows()), orZero(range.bytes()), 0);
    }
    for (Sizes.OfNode node : saved.nodes()) {
      Bounds largest = node.largestPartition();
      savedLargestByNode.put(node.node(), largest == null ? 0 : largest.atLeast());
    }
    for (Agreement agreement : Agreement.values()) {
      if (saved.basis().endsWith(agreement.caveat())) {
        savedAgreement = agreement;
      }
    }
  }

  Sizes sizes(SizeSink sink, Coverage coverage, Agreement found) {
    Agreement agreement = found.worst(savedAgreement);
    boolean[] gapped = gapped(coverage);
    var all = new Totals();
    List<TokenRange> tokenRanges = ring.ranges();
    List<Sizes.OfRange> ranges = new ArrayList<>();
    for (int i = 0; i < gapped.length; i++) {
      all.add(sink.byRange[i]);
      var figures = new Figures(sink.byRange[i], gapped[i], withBytes);
      List<String> addresses = replicas.get(i).stream().map(Node::address).toList();
      ranges.add(
          new Sizes.OfRange(
              tokenRanges.get(i),
              addresses,
              figures.partitions(),
              figures.rows(),
              figures.bytes()));
    }
    List<Sizes.Partition> largest = largest(sink);
    all.add(0, 0, 0, largest.isEmpty() ? 0 : orZero(largest.getFirst().bytes()));
    var figures = new Figures(all, coverage.partial(), withBytes);
    Certainty whole = agreement == Agreement.AGREED ? Certainty.EXACT : Certainty.ESTIMATE;
    return new Sizes(
        Source.SCAN,
        basis(coverage, agreement),
        coverage.partial() ? Certainty.BOUND : whole,
        Certainty.ESTIMATE,
        coverage,
        figures.partitions(),
        figures.rows(),
        figures.bytes(),
        figures.largest(),
        largest,
        sink.histogram.buckets().stream()
            .map(bucket -> new Sizes.Bin(bucket.atLeast(), bucket.atMost(), bucket.count()))
            .toList(),
        ranges,
        nodes(sink, gapped));
  }

  /** Totals as a measurement states them: finding nothing where there are gaps is not zero. */
  private record Figures(Totals totals, boolean gapped, boolean withBytes) {
    @Nullable Long partitions() {
      return known() ? totals.partitions : null;
    }

    @Nullable Long rows() {
      return known() ? totals.rows : null;
    }

    @Nullable Long bytes() {
      return known() && withBytes ? totals.bytes : null;
    }

    @Nullable Bounds largest() {
      return known() && withBytes
          ? new Bounds(totals.mostBytes, gapped ? null : totals.mostBytes)
          : null;
    }

    private boolean known() {
      return !gapped || totals.partitions > 0;
    }
  }

  private List<Sizes.Partition> largest(SizeSink sink) {
    return sink.largest.entries().stream()
        .map(entry ->
            new Sizes.Partition(
                codec.decode(entry.key()),
                ring.partitioner().token(entry.key()),
                withBytes ? entry.bytes() : null,
                entry.rows(),
                null))
        .toList();
  }

  /** Nodes that replicate none of the table are left out. */
  private List<Sizes.OfNode> nodes(SizeSink sink, boolean[] gapped) {
    Map<String, Figures> byNode = new LinkedHashMap<>();
    for (int i = 0; i < gapped.length; i++) {
      for (Node node : replicas.get(i)) {
        Figures before =
            byNode.getOrDefault(node.address(), new Figures(new Totals(), false, withBytes));
        before.totals().add(sink.byRange[i]);
        byNode.put(
            node.address(), new Figures(before.totals(), before.gapped() || gapped[i], withBytes));
      }
    }
    List<Sizes.OfNode> nodes = new ArrayList<>();
    for (Node node : ring.nodes()) {
      Figures figures = byNode.get(node.address());
      if (figures != null) {
        figures.totals().add(0, 0, 0, savedLargestByNode.getOrDefault(node.address(), 0L));
        nodes.add(
            new Sizes.OfNode(
                node.address(),
                figures.partitions(),
                figures.rows(),
                figures.bytes(),
                null,
                figures.largest()));
      }
    }
    return nodes;
  }

  private boolean[] gapped(Coverage coverage) {
    boolean[] gapped = new boolean[replicas.size()];
    List<TokenRange> gaps = coverage.gaps().stream().map(Pieces::rangeOf).toList();
    Piece.cut(ring, gaps).forEach(piece -> gapped[piece.ringRange()] = true);
    return gapped;
  }

  private String basis(Coverage coverage, Agreement agreement) {
    return (withBytes ? WITH_BYTES : ROWS_ONLY)
        + (coverage.partial() ? " Ranges went unread, so each total is a lower bound." : "")
        + agreement.caveat();
  }

  private static long orZero(@Nullable Long figure) {
    return Objects.requireNonNullElse(figure, 0L);
  }
}
