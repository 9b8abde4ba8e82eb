package org.schedwright.traces.slurm.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the command with which a job was submitted. */
final class SubmitLine {
  private static final Pattern DEPENDENCY =
      Pattern.compile("\\s(?:-d\\s*|--dep\\w*[=\\s]\\s*)['\"]?((?:after|singleton|\\d)[\\w:,?+]*)");

  /** Options that take no value, so that what follows is another option or the script. */
  private static final Pattern BARE =
      Pattern.compile(
          "-[HOQsvWkl]+|--(.*=.*|parsable|quiet|hold|wait|verbose|exclusive|overcommit|oversubscribe|contiguous|spread-job|(no-)?requeue|no-kill|pty|nice)|-\\w.+");

  private SubmitLine() {}

  /** As Slurm writes it, or nothing. An option after the script's name is the script's own. */
  static String dependency(String line) {
    Matcher option = DEPENDENCY.matcher(line);
    if (!option.find() || isAfterScript(line.substring(0, option.start()))) {
      return "";
    }
    return option.group(1).matches("\\d.*")
        ? "afterany:" + option.group(1).replace(',', ':')
        : option.group(1);
  }

  /** True if the job lets Slurm shorten its time limit so that it starts sooner. */
  static boolean hasLeastTime(String line) {
    int option = line.indexOf(" --time-min");
    return option >= 0 && !isAfterScript(line.substring(0, option));
  }

  private static boolean isAfterScript(String before) {
    String[] words = StringUtils.split(before);
    for (int i = 1;
        i < words.length && !words[i].startsWith("--wrap");
        i += BARE.matcher(words[i]).matches() ? 1 : 2) {
      if (!words[i].startsWith("-")) {
        return true;
      }
    }
    return false;
  }
}
