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
    return switch (type) {
      case CqlType.Native simple -> primitive(simple);
      case CqlType.ListOf list -> DataTypes.listOf(toDriver(list.element()), list.frozen());
      case CqlType.SetOf set -> DataTypes.setOf(toDriver(set.element()), set.frozen());
      case CqlType.MapOf map ->
          DataTypes.mapOf(toDriver(map.key()), toDriver(map.value()), map.frozen());
      case CqlType.TupleOf tuple ->
          DataTypes.tupleOf(
              tuple.parts().stream().map(DriverTypes::toDriver).toArray(DataType[]::new));
      case CqlType.VectorOf vector ->
          DataTypes.vectorOf(toDriver(vector.element()), vector.dimensions());
      case CqlType.UserType user when !user.fields().isEmpty() -> {
        var builder =
            new UserDefinedTypeBuilder(
                CqlIdentifier.fromInternal("any"), CqlIdentifier.fromInternal(user.name()));
        for (CqlType.UserType.Field field : user.fields()) {
          builder.withField(CqlIdentifier.fromInternal(field.name()), toDriver(field.type()));
        }
        yield builder.build().copy(user.frozen());
      }
      case CqlType.UserType _, CqlType.Custom _ -> DataTypes.BLOB;
    };
  }

  /** Keywright's form of a type from the driver's schema metadata. */
  public static CqlType fromDriver(DataType type) {
    return switch (type) {
      case ListType list -> new CqlType.ListOf(fromDriver(list.getElementType()), list.isFrozen());
      case SetType set -> new CqlType.SetOf(fromDriver(set.getElementType()), set.isFrozen());
      case MapType map ->
          new CqlType.MapOf(
              fromDriver(map.getKeyType()), fromDriver(map.getValueType()), map.isFrozen());
      case TupleType tuple ->
          new CqlType.TupleOf(
              tuple.getComponentTypes().stream().map(DriverTypes::fromDriver).toList());
      case VectorType vector ->
          new CqlType.VectorOf(fromDriver(vector.getElementType()), vector.getDimensions());
      case UserDefinedType user -> {
        List<CqlType.UserType.Field> fields = new ArrayList<>();
        for (int i = 0; i < user.getFieldNames().size(); i++) {
          fields.add(
              new CqlType.UserType.Field(
                  user.getFieldNames().get(i).asInternal(),
                  fromDriver(user.getFieldTypes().get(i))));
        }
        yield new CqlType.UserType(
            user.getName().asInternal(), List.copyOf(fields), user.isFrozen());
      }
      case CustomType custom -> new CqlType.Custom(custom.getClassName());
      default -> CqlType.Native.named(type.asCql(false, true)).orElseThrow();
    };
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
