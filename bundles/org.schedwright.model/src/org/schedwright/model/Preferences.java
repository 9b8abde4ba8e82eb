package org.schedwright.model;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.schedwright.model.plugin.Setting;

/** What a user prefers in every study. None of it changes the result of a stored one. */
public final class Preferences {
  public static final Setting<String> CURRENCY =
      Setting.choice(
              "currency",
              "Currency",
              List.of(
                  "EUR", "USD", "GBP", "CHF", "SEK", "NOK", "DKK", "PLN", "CZK", "CAD", "AUD",
                  "NZD", "JPY", "CNY", "KRW", "INR", "SGD", "BRL", "ZAR"))
          .help("The symbol on every amount of money. No amount is converted.");

  public static final Setting<Boolean> FINDINGS =
      Setting.flag("findings", "Look for findings when a log opens", true)
          .help("It keeps all cores busy for up to a minute.");

  public static final Setting<String> ZONE =
      Setting.text("zone", "Time zone", "")
          .help(
              "Such as Europe/Berlin. It is given to a log that you open in the window and that names no zone.");

  /** The launcher reads this one and the next. */
  public static final Setting<Integer> THREADS =
      Setting.integer("threads", "Threads, or 0 for all cores", 0, 0, 4096)
          .usually(0, 64)
          .help("It takes effect at the next start. Results do not depend on it.");

  public static final Setting<Integer> MEMORY =
      Setting.integer("memory", "Memory in GB, or 0 for 60% of all", 0, 0, 65_536)
          .usually(0, 128)
          .help("The most that Java's heap may take. It takes effect at the next start.");

  /** The launcher names it. Without one, every preference has its default. */
  private static final Optional<Path> FILE =
      Optional.ofNullable(System.getProperty("schedwright.preferences")).map(Path::of);

  private static final Lazy<Map<String, String>> VALUES = new Lazy<>(Preferences::read);

  private Preferences() {}

  private static Map<String, String> read() {
    var stored = new Properties();
    for (Path file : FILE.filter(Files::isRegularFile).stream().toList()) {
      try (Reader reader = Files.newBufferedReader(file)) {
        stored.load(reader);
      } catch (IOException e) {
        throw InputException.of("read", file, e);
      }
    }
    Map<String, String> values = new ConcurrentHashMap<>();
    stored.stringPropertyNames().forEach(key -> values.put(key, stored.getProperty(key)));
    return values;
  }

  public static <T> T get(Setting<T> preference) {
    return preference.read(VALUES.get());
  }

  /** As it was written, or empty if the user has left it at its default. */
  public static Optional<String> given(Setting<?> preference) {
    return Optional.ofNullable(VALUES.get().get(preference.key()))
        .filter(text -> !text.equals(preference.defaultText()));
  }

  /** Takes these values in place of their earlier ones, and stores all. */
  public static void set(Map<String, String> values) {
    VALUES.get().putAll(values);
    var stored = new Properties();
    VALUES.get().forEach(stored::setProperty);
    FILE.ifPresent(
        file -> {
          AtomicFiles.createFolder(file.toAbsolutePath().resolveSibling(""));
          AtomicFiles.write(file, out -> stored.store(out, "Schedwright's preferences"));
        });
  }
}
