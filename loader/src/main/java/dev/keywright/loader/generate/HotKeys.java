package dev.keywright.loader.generate;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.workload.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The generated keys that need more than one salt, in a table that salts only its hot keys. */
public final class HotKeys {
  /** A key's values by column, and its size as a share of the largest key's. */
  public record Key(Map<String, ByteBuffer> values, double share) {}

  private HotKeys() {}

  /** The hot keys of a table, the largest first; none where no volume describes its key. */
  public static List<Key> of(Dataset dataset, Layout layout) {
    Origin.Salted salt = layout.salt().orElse(null);
    SaltDirectory directory = salt == null ? null : salt.directory();
    if (salt == null || directory == null) {
      return List.of();
    }
    EntityRows entity = dataset.of(layout.entity());
    Map<Set<Field>, Groups> volumes = new HashMap<>();
    Population population = entity.population();
    population.others.forEach((volume, of) -> volumes.put(Set.copyOf(Field.own(volume.per())), of));
    volumes.put(Set.copyOf(Field.own(population.leading.per())), population.groups);
    Groups groups = volumes.get(Set.copyOf(directory.key()));
    List<Key> keys = new ArrayList<>();
    for (long key = 0; groups != null && key < groups.keys; key++) {
      double share = groups.skew.share(key + 1.0);
      if (salt.countFor(share) == 1) {
        break;
      }
      keys.add(new Key(values(entity, directory.key(), groups, key), share));
    }
    return List.copyOf(keys);
  }

  private static Map<String, ByteBuffer> values(
      EntityRows entity, List<Field> fields, Groups groups, long key) {
    Population population = entity.population();
    Spot spot = entity.spot(groups.equals(population.groups) ? key : 0, 0);
    for (var other : population.others.entrySet()) {
      if (other.getValue().equals(groups)) {
        spot = spot.onKeyOf(other.getKey(), key);
      }
    }
    Map<String, ByteBuffer> values = new HashMap<>();
    for (Field field : fields) {
      values.put(field.label(), entity.value(field, spot));
    }
    return values;
  }
}
