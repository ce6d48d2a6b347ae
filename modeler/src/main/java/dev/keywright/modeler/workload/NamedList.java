package dev.keywright.modeler.workload;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;

/** An unchangeable list that also finds an item by its name, in constant time. */
public final class NamedList<T> extends AbstractList<T> implements RandomAccess {
  private final List<T> items;
  private final Map<String, T> byName = new HashMap<>();

  public NamedList(List<T> items, Function<T, String> name) {
    this.items = List.copyOf(items);
    items.forEach(item -> byName.put(name.apply(item), item));
  }

  /** The item of this name, which the list is known to hold. */
  public T named(String name) {
    return Objects.requireNonNull(byName.get(name), name);
  }

  @Override
  public T get(int index) {
    return items.get(index);
  }

  @Override
  public int size() {
    return items.size();
  }
}
