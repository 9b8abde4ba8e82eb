package org.schedwright.model.plugin;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;

/** The installed plug-ins, found by kind and id. */
public final class Plugins {
  private final List<Plugin> all;

  public Plugins(Collection<? extends Plugin> plugins) {
    all = List.copyOf(plugins);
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

  public <P extends Plugin> List<P> all(Class<P> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public <P extends Plugin> Optional<P> find(Class<P> kind, String id) {
    for (Plugin plugin : all) {
      if (plugin.id().equalsIgnoreCase(id) && kind.isInstance(plugin)) {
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
