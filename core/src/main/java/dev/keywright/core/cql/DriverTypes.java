package dev.keywright.core.cql;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.type.CustomType;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.DataTypes;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.MapType;
import com.datastax.oss.driver.api.core.type.SetType;
import com.datastax.oss.driver.api.core.type.TupleType;
import com.datastax.oss.driver.api.core.type.UserDefinedType;
import com.datastax.oss.driver.api.core.type.VectorType;
import com.datastax.oss.driver.internal.core.type.UserDefinedTypeBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Converts between Keywright's types and the Java driver's. */
public final class DriverTypes {
  private DriverTypes() {}

  /** The driver's form of a type, from which it picks a codec. */
  public static DataType toDriver(CqlType type) {
    if (type instanceof CqlType.Native simple) {
      return primitive(simple);
    } else if (type instanceof CqlType.ListOf list) {
      return DataTypes.listOf(toDriver(list.element()), list.frozen());
    } else if (type instanceof CqlType.SetOf set) {
      return DataTypes.setOf(toDriver(set.element()), set.frozen());
    } else if (type instanceof CqlType.MapOf map) {
      return DataTypes.mapOf(toDriver(map.key()), toDriver(map.value()), map.frozen());
    } else if (type instanceof CqlType.TupleOf tuple) {
      return DataTypes.tupleOf(
          tuple.parts().stream().map(DriverTypes::toDriver).toArray(DataType[]::new));
    } else if (type instanceof CqlType.VectorOf vector) {
      return DataTypes.vectorOf(toDriver(vector.element()), vector.dimensions());
    } else if (type instanceof CqlType.UserType user && !user.fields().isEmpty()) {
      var builder =
          new UserDefinedTypeBuilder(
              CqlIdentifier.fromInternal("any"), CqlIdentifier.fromInternal(user.name()));
      for (CqlType.UserType.Field field : user.fields()) {
        builder.withField(CqlIdentifier.fromInternal(field.name()), toDriver(field.type()));
      }
      return builder.build().copy(user.frozen());
    }
    return DataTypes.BLOB;
  }

  /** Keywright's form of a type from the driver's schema metadata. */
  public static CqlType fromDriver(DataType type) {
    if (type instanceof ListType list) {
      return new CqlType.ListOf(fromDriver(list.getElementType()), list.isFrozen());
    } else if (type instanceof SetType set) {
      return new CqlType.SetOf(fromDriver(set.getElementType()), set.isFrozen());
    } else if (type instanceof MapType map) {
      return new CqlType.MapOf(
          fromDriver(map.getKeyType()), fromDriver(map.getValueType()), map.isFrozen());
    } else if (type instanceof TupleType tuple) {
      return new CqlType.TupleOf(
          tuple.getComponentTypes().stream().map(DriverTypes::fromDriver).toList());
    } else if (type instanceof VectorType vector) {
      return new CqlType.VectorOf(fromDriver(vector.getElementType()), vector.getDimensions());
    } else if (type instanceof UserDefinedType user) {
      List<CqlType.UserType.Field> fields = new ArrayList<>();
      for (int i = 0; i < user.getFieldNames().size(); i++) {
        fields.add(
            new CqlType.UserType.Field(
                user.getFieldNames().get(i).asInternal(), fromDriver(user.getFieldTypes().get(i))));
      }
      return new CqlType.UserType(
          user.getName().asInternal(), List.copyOf(fields), user.isFrozen());
    } else if (type instanceof CustomType custom) {
      return new CqlType.Custom(custom.getClassName());
    }
    return CqlType.Native.named(type.asCql(false, true)).orElseThrow();
  }

  private static DataType primitive(CqlType.Native type) {
    return switch (type) {
      case ASCII -> DataTypes.ASCII;
      case BIGINT -> DataTypes.BIGINT;
      case BLOB -> DataTypes.BLOB;
      case BOOLEAN -> DataTypes.BOOLEAN;
      case COUNTER -> DataTypes.COUNTER;
      case DATE -> DataTypes.DATE;
      case DECIMAL -> DataTypes.DECIMAL;
      case DOUBLE -> DataTypes.DOUBLE;
      case DURATION -> DataTypes.DURATION;
      case FLOAT -> DataTypes.FLOAT;
      case INET -> DataTypes.INET;
      case INT -> DataTypes.INT;
      case SMALLINT -> DataTypes.SMALLINT;
      case TEXT -> DataTypes.TEXT;
      case TIME -> DataTypes.TIME;
      case TIMESTAMP -> DataTypes.TIMESTAMP;
      case TIMEUUID -> DataTypes.TIMEUUID;
      case TINYINT -> DataTypes.TINYINT;
      case UUID -> DataTypes.UUID;
      case VARINT -> DataTypes.VARINT;
    };
  }
}
