package dev.keywright.modeler.workload;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An unchangeable list that also finds its items by a name, in constant time. */
public final class IndexedList<T> extends AbstractList<T> implements RandomAccess {
  private final List<T> items;
  private final Map<String, List<T>> byName;

  public IndexedList(List<T> items, Function<T, String> name) {
    this.items = List.copyOf(items);
    byName = items.stream().collect(Collectors.groupingBy(name, Collectors.toUnmodifiableList()));
  }

  /** The items of this name, in the list's order. */
  public List<T> named(String name) {
    return byName.getOrDefault(name, List.of());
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
