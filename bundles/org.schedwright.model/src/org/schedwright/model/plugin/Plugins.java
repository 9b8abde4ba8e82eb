package org.schedwright.model.plugin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;

/** The installed plug-ins, found by kind and id. */
public final class Plugins {
  private final List<Plugin> all;
  private final Map<Class<?>, List<Plugin>> byKind = new ConcurrentHashMap<>();

  public Plugins(Collection<? extends Plugin> plugins) {
    List<Plugin> sorted = new ArrayList<>(plugins);
    sorted.sort(Comparator.comparingInt(Plugin::listPosition));
    all = List.copyOf(sorted);
  }

  /** Those that the given class loaders name in their services files, each class once. */
  public static Plugins load(Collection<ClassLoader> loaders) {
    Map<Class<?>, Plugin> found = new LinkedHashMap<>();
    loaders.forEach(
        loader ->
            ServiceLoader.load(Plugin.class, loader)
                .forEach(plugin -> found.putIfAbsent(plugin.getClass(), plugin)));
    return new Plugins(found.values());
  }

  public Plugins with(Collection<? extends Plugin> more) {
    return new Plugins(Stream.concat(all.stream(), more.stream()).toList());
  }

  private List<Plugin> ofKind(Class<?> kind) {
    return byKind.computeIfAbsent(
        kind,
        unseen -> {
          List<Plugin> found = new ArrayList<>();
          for (Plugin entry : all) {
            found.addAll(entry instanceof PluginGroup group ? group.members(kind) : List.of(entry));
          }
          found.removeIf(plugin -> !kind.isInstance(plugin));
          return found;
        });
  }

  public <P extends Plugin> List<P> all(Class<P> kind) {
    return ofKind(kind).stream().map(kind::cast).toList();
  }

  public <P extends Plugin> Optional<P> find(Class<P> kind, String id) {
    for (Plugin plugin : ofKind(kind)) {
      if (plugin.id().equalsIgnoreCase(id)) {
        return Optional.of(kind.cast(plugin));
      }
    }
    return Optional.empty();
  }

  /** The plug-in, or an error that lists those of its kind. */
  public <P extends Plugin> P get(Class<P> kind, String id) {
    Optional<P> plugin = find(kind, id);
    if (plugin.isEmpty()) {
      throw new InputException(
          "No "
              + kind.getSimpleName().toLowerCase(Locale.ROOT)
              + " named \""
              + id
              + "\" is installed. Installed: "
              + all(kind).stream().map(Plugin::id).sorted().collect(Collectors.joining(", "))
              + ".");
    }
    return plugin.get();
  }
}
