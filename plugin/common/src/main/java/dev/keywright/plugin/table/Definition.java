package dev.keywright.plugin.table;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.cassandra.db.DecoratedKey;
import org.apache.cassandra.db.marshal.AbstractType;
import org.apache.cassandra.db.marshal.CompositeType;
import org.apache.cassandra.db.marshal.UTF8Type;
import org.apache.cassandra.db.virtual.AbstractVirtualTable;
import org.apache.cassandra.db.virtual.SimpleDataSet;
import org.apache.cassandra.db.virtual.VirtualTable;
import org.apache.cassandra.dht.LocalPartitioner;
import org.apache.cassandra.exceptions.InvalidRequestException;
import org.apache.cassandra.schema.TableMetadata;

/** Declares one virtual table: its columns, then how its rows are made. */
final class Definition {
  static final String KEYSPACE = "keywright";

  private final String name;
  private final TableMetadata.Builder builder;
  private final List<AbstractType<?>> keyTypes = new ArrayList<>();
  private final List<String> keyConditions = new ArrayList<>();

  Definition(String name, String comment) {
    this.name = name;
    this.builder =
        TableMetadata.builder(KEYSPACE, name).kind(TableMetadata.Kind.VIRTUAL).comment(comment);
  }

  Definition key(AbstractType<?> type, String... columns) {
    for (String column : columns) {
      builder.addPartitionKeyColumn(column, type);
      keyTypes.add(type);
      keyConditions.add(column + (type instanceof UTF8Type ? " = '...'" : " = ..."));
    }
    return this;
  }

  Definition clustering(AbstractType<?> type, String... columns) {
    for (String column : columns) {
      builder.addClusteringColumn(column, type);
    }
    return this;
  }

  Definition columns(AbstractType<?> type, String... columns) {
    for (String column : columns) {
      builder.addRegularColumn(column, type);
    }
    return this;
  }

  /** A table that can only be read one partition at a time, given the values of its key. */
  VirtualTable rows(BiConsumer<List<Object>, SimpleDataSet> partition) {
    return rows(
        partition,
        all -> {
          throw new InvalidRequestException(
              KEYSPACE + "." + name + " needs WHERE " + String.join(" AND ", keyConditions));
        });
  }

  /** A table that answers with {@code all} when a query names no partition. */
  VirtualTable rows(
      BiConsumer<List<Object>, SimpleDataSet> partition, Consumer<SimpleDataSet> all) {
    AbstractType<?> keyType =
        keyTypes.size() == 1 ? keyTypes.get(0) : CompositeType.getInstance(keyTypes);
    return new AbstractVirtualTable(builder.partitioner(new LocalPartitioner(keyType)).build()) {
      @Override
      public DataSet data() {
        SimpleDataSet rows = new SimpleDataSet(metadata());
        all.accept(rows);
        return rows;
      }

      @Override
      public DataSet data(DecoratedKey key) {
        SimpleDataSet rows = new SimpleDataSet(metadata());
        partition.accept(valuesOf(keyType, key.getKey()), rows);
        return rows;
      }
    };
  }

  private List<Object> valuesOf(AbstractType<?> keyType, ByteBuffer key) {
    ByteBuffer[] parts =
        keyTypes.size() == 1 ? new ByteBuffer[] {key} : ((CompositeType) keyType).split(key);
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      values.add(keyTypes.get(i).compose(parts[i]));
    }
    return values;
  }
}
