package org.schedwright.study.internal.disguise;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.PendingReasons;
import org.schedwright.model.table.TextColumn;

/**
 * The alias of each name, such as "user-3". Every text in a log is a name unless it is declared
 * here to be something else.
 */
public final class Pseudonyms {
  /** Columns whose names are compared with each other, and so must get the same aliases. */
  private static final Map<Field, Field> SHARED =
      Map.of(
          JobFields.GROUP, JobFields.ACCOUNT,
          JobFields.QUEUE, JobFields.PARTITION,
          JobFields.SITE, JobFields.PARTITION,
          JobFields.CLUSTER, JobFields.PARTITION,
          JobFields.ARRAY, JobFields.ID,
          JobFields.WHOLE_JOB, JobFields.ID);

  /** Slurm's own, which mean the same at every site. */
  private static final Map<Field, String> BUILT_IN =
      Map.of(JobFields.ACCOUNT, "root", JobFields.USER, "root", JobFields.QOS, "normal");

  private static final Set<Field> ANY_CASE =
      Set.of(JobFields.QOS, JobFields.GPU_TYPE, JobFields.LICENCES);
  private static final Pattern PLAIN_ID = Pattern.compile("[\\d_+.*\\[\\]]+");
  private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
  private static final Pattern ITEM = Pattern.compile("[^,]+");
  private static final Pattern FEATURE =
      Pattern.compile("(?<![^\\[\\]()&,|\\s])[^\\[\\]()&,|*\\s]+");
  private static final Pattern LICENCE =
      Pattern.compile("(?<![^,\\s])[^,\\s]+?(?=([:*]\\d+)?\\s*(,|$))");
  private static final Pattern AWAITED = Pattern.compile("(?<=:)[^:,?(]+");
  private static final Pattern DEPENDENCY =
      Pattern.compile(
          "((after(any|ok|notok|corr|burstbuffer)?|singleton)(:[^:,?(]+|\\((unfulfilled|failed)\\))*+[,?]?)++");

  private final Map<Field, Map<String, String>> aliases = new LinkedHashMap<>();

  /** A log's jobs under their aliases. */
  public JobTable of(JobTable jobs) {
    JobTable disguised = jobs;
    for (Column column : jobs.columns()) {
      if (column instanceof TextColumn text) {
        List<String> names = text.names().stream().map(name -> of(text.field(), name)).toList();
        disguised = disguised.with(renamed(text, names));
      }
    }
    return disguised;
  }

  /** Codes break ties in a replay, so they stay, unless several texts have come to one. */
  private static TextColumn renamed(TextColumn column, List<String> names) {
    return Set.copyOf(names).size() == names.size() && !names.contains("")
        ? column.renamed(names)
        : TextColumn.of(
            column.field(),
            column.size(),
            row -> column.isMissing(row) ? "" : names.get(column.code(row)));
  }

  /** Lets the names of generated jobs, which are our own, stand for themselves. */
  synchronized void keep(JobTable generated) {
    for (Column column : generated.columns()) {
      if (column instanceof TextColumn text) {
        text.names()
            .forEach(name -> known(text.field()).putIfAbsent(key(text.field(), name), name));
      }
    }
  }

  /** A value keeps the structure that a replay reads in it. */
  String of(Field column, String value) {
    Field kind = kind(column);
    if (value.isEmpty()
        || kind.equals(JobFields.STATE)
        || kind.equals(JobFields.ID) && PLAIN_ID.matcher(value).matches()) {
      return value;
    }
    if (kind.equals(JobFields.BLOCKER) || kind.equals(JobFields.LISTED_REASON)) {
      return PendingReasons.code(value);
    }
    if (kind.equals(JobFields.DEPENDENCY)) {
      return DEPENDENCY.matcher(value).matches()
          ? replace(AWAITED, value, id -> of(JobFields.ID, id))
          : "";
    }
    return ofNames(column, value);
  }

  private String ofNames(Field column, String value) {
    if (column.equals(JobFields.HOSTS)) {
      return replace(LETTERS, value, stem -> alias(column, stem));
    }
    Pattern names =
        Map.of(JobFields.FEATURES, FEATURE, JobFields.LICENCES, LICENCE, JobFields.PARTITION, ITEM)
            .get(kind(column));
    return names == null
        ? alias(column, value)
        : replace(names, value, name -> alias(column, name.strip()));
  }

  static String replace(Pattern pattern, String text, UnaryOperator<String> alias) {
    return pattern
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(alias.apply(match.group())));
  }

  /** Empty for a name that has not been met in that column. */
  synchronized Optional<String> find(Field column, String name) {
    return Optional.ofNullable(known(column).get(key(column, name)));
  }

  private synchronized String alias(Field column, String name) {
    Map<String, String> known = known(column);
    String key = key(column, name);
    // A host's numbers stay, so that its ranges do, and its alias therefore has none.
    String fresh =
        column.equals(JobFields.HOSTS)
            ? "node" + letters(known.size())
            : column.id() + "-" + (known.size() + 1);
    return key.equals(BUILT_IN.get(kind(column)))
        ? key
        : known.computeIfAbsent(key, unseen -> fresh);
  }

  private static String letters(int number) {
    return (number < 26 ? "" : letters(number / 26 - 1)) + (char) ('a' + number % 26);
  }

  private static Field kind(Field column) {
    return SHARED.getOrDefault(column, column);
  }

  private static String key(Field column, String name) {
    return ANY_CASE.contains(column) ? name.toLowerCase(Locale.ROOT) : name;
  }

  private Map<String, String> known(Field column) {
    return aliases.computeIfAbsent(kind(column), unseen -> new HashMap<>());
  }
}
