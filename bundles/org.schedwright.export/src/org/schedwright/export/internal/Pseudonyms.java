package org.schedwright.export.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.internal.study.Entry;
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.internal.study.PlatformPart;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TextColumn;

/**
 * Renames the people in a study and its logs alike, so that it gives the same tables. The machine
 * keeps its names.
 */
final class Pseudonyms {
  private static final Set<Field> PEOPLE =
      Set.of(JobFields.USER, JobFields.GROUP, JobFields.ACCOUNT);
  private static final Set<Field> OF_SITE =
      Set.of(
          JobFields.ID,
          JobFields.ARRAY,
          JobFields.DEPENDENCY,
          JobFields.WHOLE_JOB,
          JobFields.STATE,
          JobFields.BLOCKER,
          JobFields.PARTITION,
          JobFields.QUEUE,
          JobFields.QOS,
          JobFields.HOSTS,
          JobFields.FEATURES,
          JobFields.GPU_TYPE,
          JobFields.RESERVATION,
          JobFields.LICENCES,
          JobFields.SITE,
          JobFields.CLUSTER);

  /** Settings that list people. */
  private static final String LISTS =
      "(.*\\.)?(account|for|only|customers|who|user|users|groups?Of|accounts)";

  /** One for all kinds, since a group may stand for an account. */
  private final Map<String, String> people = new HashMap<>(Map.of("root", "root"));

  private String alias(String name) {
    return people.computeIfAbsent(name, unseen -> "name-" + people.size());
  }

  JobTable of(JobTable log) {
    JobTable jobs = log;
    for (Column column : log.columns()) {
      if (column instanceof TextColumn text && !OF_SITE.contains(column.field())) {
        jobs =
            jobs.with(
                text.renamed(
                    IntStream.range(0, text.names().size())
                        .mapToObj(
                            code ->
                                PEOPLE.contains(column.field())
                                    ? alias(text.names().get(code))
                                    : column.field().id() + "-" + (code + 1))
                        .toList()));
      }
    }
    return jobs;
  }

  /** After its logs. Free text could name anyone, and goes. */
  void rename(Study study) {
    study.setName("Scheduling study");
    study.setNotes("");
    study
        .eAllContents()
        .forEachRemaining(
            part -> {
              if (part instanceof PlatformPart holder
                  && holder.getPlugin().matches("user|account")) {
                holder.setName(alias(holder.getName()));
              }
            });
    study
        .eAllContents()
        .forEachRemaining(
            part -> {
              if (part instanceof Entry entry) {
                entry.setValue(
                    entry.getKey().matches(LISTS)
                        ? Setting.names(entry.getValue()).stream()
                            .map(name -> people.getOrDefault(name, name))
                            .collect(Collectors.joining(", "))
                        : quoted(entry.getValue()));
                entry.setKey(path(entry.getKey()));
              } else if (part instanceof Scenario || part instanceof Sweep) {
                ((Named) part)
                    .setName(
                        Stream.of(((Named) part).getName().split(" "))
                            .map(
                                word ->
                                    word.matches("\\d+") ? word : people.getOrDefault(word, word))
                            .collect(Collectors.joining(" ")));
              }
            });
    List<String> pinned = study.getPinned().stream().map(this::path).toList();
    study.getPinned().clear();
    study.getPinned().addAll(pinned);
  }

  private String replace(String text, String pattern) {
    return Pattern.compile(pattern)
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(people.getOrDefault(name.group(), name.group())));
  }

  private String path(String path) {
    return replace(path, "(?<=^platform\\.account\\.).+(?=\\.)");
  }

  /** As in a formula, or in a group's metric. */
  private String quoted(String text) {
    return replace(text, "(?<=[\"'])[^\"']+(?=[\"'])|(?<=@account:|@user:|@group:)[^\\s,<>=]+");
  }
}
