package org.schedwright.traces.slurm.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;

/** Reads the job completion log of Slurm's jobcomp/filetxt. */
public final class JobcompImporter extends AbstractPlugin implements Importer {
  /** Values are not quoted, so only a known key ends one. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?:^|"
              + " )(JobId|UserId|GroupId|Name|JobState|Partition|TimeLimit|StartTime|EndTime|NodeList|NodeCnt|ProcCnt|WorkDir|ReservationName|Gres|Tres|Account|QOS|WcKey|Cluster|SubmitTime|EligibleTime|ArrayJobId|ArrayTaskId|HetJobId|HetJobOffset|PackJobId|PackJobOffset|DerivedExitCode|ExitCode)=");

  public JobcompImporter() {
    super(
        "jobcomp",
        "Slurm job completion log",
        "The file that Slurm's jobcomp/filetxt writes: a line per ended job.");
  }

  @Override
  public double confidence(List<String> lines) {
    return Importer.ifAnyLine(
        lines, line -> line.strip().startsWith("JobId=") && line.contains(" ProcCnt="));
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new SlurmJobs(log);
    for (LogFile file : log.files()) {
      Records.read(
          file,
          line -> line.strip().startsWith("JobId="),
          (record, line) -> {
            Map<String, String> values = values(record.strip());
            if (values.containsKey("JobId") && values.containsKey("WorkDir")) {
              jobs.add(column -> text(values, column), job -> {}, file, line);
            } else {
              file.report(ProblemKind.DAMAGED, line);
            }
          });
    }
    jobs.finish();
  }

  private static Map<String, String> values(String record) {
    Map<String, String> values = new HashMap<>();
    // A name can hold what looks like a key. It ends at the last JobState.
    int nameStart = record.indexOf(" Name=");
    int nameEnd = record.lastIndexOf(" JobState=");
    boolean named = nameStart >= 0 && nameEnd > nameStart;
    String rest = named ? record.substring(0, nameStart) + record.substring(nameEnd) : record;
    List<MatchResult> keys = KEY.matcher(rest).results().toList();
    for (int i = 0; i < keys.size(); i++) {
      values.putIfAbsent(
          keys.get(i).group(1),
          rest.substring(
                  keys.get(i).end(), i + 1 < keys.size() ? keys.get(i + 1).start() : rest.length())
              .strip());
    }
    values.put("Name", named ? record.substring(nameStart + " Name=".length(), nameEnd) : "");
    return values;
  }

  private static String text(Map<String, String> values, SacctColumn column) {
    UnaryOperator<String> value = key -> values.getOrDefault(key, "");
    return switch (column) {
      case JOB_ID ->
          values.containsKey("ArrayTaskId")
              ? value.apply("ArrayJobId") + "_" + value.apply("ArrayTaskId")
              : value.apply("JobId");
      case JOB_NAME -> value.apply("Name");
      case USER -> StringUtils.substringBefore(value.apply("UserId"), "(");
      case GROUP -> StringUtils.substringBefore(value.apply("GroupId"), "(");
      case ACCOUNT -> value.apply("Account");
      case PARTITION -> value.apply("Partition");
      case QOS -> value.apply("QOS");
      case CLUSTER -> value.apply("Cluster");
      case SUBMIT -> value.apply("SubmitTime");
      case ELIGIBLE -> value.apply("EligibleTime");
      case START -> value.apply("StartTime");
      case END -> value.apply("EndTime");
      case TIMELIMIT_RAW -> value.apply("TimeLimit");
      case STATE -> jobState(value.apply("JobState"));
      case EXIT_CODE -> value.apply("ExitCode");
      case N_NODES -> value.apply("NodeCnt");
      case N_CPUS -> value.apply("ProcCnt");
      case ALLOC_TRES -> value.apply("Tres");
      case REQ_GRES -> value.apply("Gres");
      case NODE_LIST ->
          value.apply("NodeList").equals("(null)") ? "None assigned" : value.apply("NodeList");
      default -> "";
    };
  }

  /** A requeued attempt is written once it is pending again. */
  private static String jobState(String state) {
    return state.equals("PENDING") ? "REQUEUED" : state;
  }
}
