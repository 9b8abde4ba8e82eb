package org.schedwright.model.internal;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;

/** Plug-ins from the jars in the user's folder, which the launcher names in a system property. */
public final class DropIns {
  public static final String PROPERTY = "schedwright.plugins";

  private DropIns() {}

  public static Optional<Path> folder() {
    return Optional.ofNullable(System.getProperty(PROPERTY))
        .filter(name -> !name.isEmpty())
        .map(name -> Path.of(name).toAbsolutePath());
  }

  /**
   * A jar that cannot be used is reported, and spoils no other.
   *
   * @param api sees the packages that plug-ins are written against
   */
  public static Plugins addTo(Plugins shipped, ClassLoader api, Consumer<String> problems) {
    Plugins all = shipped;
    for (Path jar :
        folder().filter(Files::isDirectory).map(found -> jars(found, problems)).orElse(List.of())) {
      try {
        all = all.with(load(jar, api, all));
      } catch (IOException | ServiceConfigurationError | LinkageError e) {
        problems.accept("The plug-in " + jar + " is not used: " + e.getMessage());
      }
    }
    return all;
  }

  private static List<Path> jars(Path folder, Consumer<String> problems) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .toList();
    } catch (IOException e) {
      problems.accept(InputException.explain(InputException.of("read", folder, e)));
      return List.of();
    }
  }

  private static List<Plugin> load(Path jar, ClassLoader api, Plugins installed)
      throws IOException {
    try {
      new JarFile(jar.toFile()).close();
    } catch (ZipException e) {
      throw new IOException("it is not a jar, or is damaged", e);
    }
    // It stays open for as long as its classes may be needed.
    ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, api);
    List<Plugin> found =
        ServiceLoader.load(Plugin.class, loader).stream()
            .filter(provider -> provider.type().getClassLoader() == loader)
            .map(ServiceLoader.Provider::get)
            .toList();
    if (found.isEmpty()) {
      throw new IOException(
          "it names none of its classes in META-INF/services/" + Plugin.class.getName());
    }
    List<Plugin> others = new ArrayList<>(installed.all(Plugin.class));
    for (Plugin plugin : new Plugins(found).all(Plugin.class)) {
      if (others.stream().anyMatch(other -> clash(plugin, other))
          || plugin.id().equalsIgnoreCase("recorded")) {
        throw new IOException("the id \"" + plugin.id() + "\" is taken");
      }
      others.add(plugin);
    }
    return found;
  }

  /** Plug-ins of different kinds may share an id. */
  private static boolean clash(Plugin plugin, Plugin other) {
    return plugin.id().equalsIgnoreCase(other.id())
        && kinds(other.getClass()).anyMatch(kind -> kind.isInstance(plugin));
  }

  /** Also those that a class has from its superclasses. */
  private static Stream<Class<?>> kinds(Class<?> type) {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .filter(above -> above != Plugin.class && Plugin.class.isAssignableFrom(above))
        .flatMap(
            above ->
                Stream.concat(Stream.<Class<?>>of(above).filter(Class::isInterface), kinds(above)));
  }
}
