package org.schedwright.traces.internal;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.LogFile;

/**
 * A matter of spelling with two readings, 0 and 1, which a setting or the log's other values must
 * settle.
 */
final class Convention {
  private static final int BOTH = 3;

  private final Setting<String> setting;
  private final String question;

  /** The reading that the user chose, or -1. */
  private final int chosen;

  /** A bit for each reading that some value proves, and for each that an open value was given. */
  private int proved;

  private int used;
  private String doubtful = "";
  private String place = "";

  /** The setting's choices are "auto" and the two readings. The question has a %s for the value. */
  Convention(Setting<String> setting, Map<String, String> settings, String question) {
    this.setting = setting;
    this.question = question;
    chosen = setting.choices().indexOf(setting.read(settings)) - 1;
  }

  /** Notes a value that has only one reading. False if the user chose the other. */
  boolean prove(int reading) {
    proved |= 1 << reading;
    return chosen != 1 - reading;
  }

  /** The reading for a value that has two. Unless it is doubtful, reading 0 needs no proof. */
  int read(String text, boolean isDoubtful) {
    if (chosen >= 0) {
      return chosen;
    }
    if (isDoubtful && doubtful.isEmpty()) {
      doubtful = text;
    }
    int reading = proved == 2 ? 1 : 0;
    used |= 1 << reading;
    return reading;
  }

  /** Says where the values read last came from. */
  void locate(LogFile file, long line) {
    if (place.isEmpty() && !doubtful.isEmpty()) {
      place = file.name() + ", line " + line + ": ";
    }
  }

  /**
   * The setting to read again with, if later values proved an earlier reading wrong. Fails if the
   * matter is open.
   */
  Optional<Map.Entry<String, String>> correct(Function<Setting<String>, String> advice) {
    if (proved == 0 || proved == BOTH) {
      if (doubtful.isEmpty()) {
        return Optional.empty();
      }
      throw new InputException(place + question.formatted(doubtful) + " " + advice.apply(setting));
    }
    return (used & ~proved) == 0
        ? Optional.empty()
        : Optional.of(Map.entry(setting.key(), setting.choices().get(proved)));
  }
}
