package org.schedwright.traces.table.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.TableLayout;

/**
 * A column's name, which may end in a unit, as in "Run time (min)", "memGB" or "MEMGB".
 *
 * @param key the whole name, as {@link TableLayout#key} gives it
 * @param lastWord in lower case; empty if the name is one word
 */
record Heading(String key, String lastWord) {
  /** What data sets put around a usual name, without changing its meaning. */
  private static final Pattern TRIMMING =
      Pattern.compile(
          "^(job|slurm|pbs|lsf|sge|anon(ymi[sz]ed)?|hashed)(?=.{3})|(?<=.{3})(hash(ed)?|anon(ymi[sz]ed)?)$");

  /** Such as "submittime" for "job_submit_time", or "user" for "user_hash". */
  Heading bare() {
    return new Heading(TRIMMING.matcher(key).replaceAll(""), lastWord);
  }

  private static final Pattern LAST_WORD =
      Pattern.compile(
          "(.*?[\\p{L}\\p{N}])(?:[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu}))(\\p{L}+)[^\\p{L}\\p{N}]*");

  static Heading of(String name) {
    Matcher words = LAST_WORD.matcher(StringUtils.left(name, 100));
    return new Heading(
        TableLayout.key(name), words.matches() ? words.group(2).toLowerCase(Locale.ROOT) : "");
  }

  boolean isNamed(String name, Measure measure) {
    if (!key.startsWith(name)) {
      return false;
    }
    String rest = key.substring(name.length());
    return rest.isEmpty()
        || rest.matches("utc|epoch|unix|ts|genid")
        || unit(rest, measure).isPresent();
  }

  /** A single letter is a unit only where it stands apart, since it may be a plural's s. */
  private Optional<Measure.Scale> unit(String rest, Measure measure) {
    return rest.length() > 1 || rest.equals(lastWord) ? measure.find(rest) : Optional.empty();
  }

  /** The unit that follows a usual name of the role, or that is the last word of any other. */
  Optional<Measure.Scale> unit(Role role) {
    return role.names.stream()
        .filter(key::startsWith)
        .flatMap(name -> unit(key.substring(name.length()), role.measure).stream())
        .findFirst()
        .or(() -> role.measure.find(lastWord));
  }

  boolean isUtc() {
    return key.endsWith("utc");
  }
}
