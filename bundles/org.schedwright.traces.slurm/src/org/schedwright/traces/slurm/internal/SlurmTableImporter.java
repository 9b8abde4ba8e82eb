package org.schedwright.traces.slurm.internal;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;
import org.schedwright.traces.Values;

/**
 * Reads the job table of Slurm's accounting database, in which states and resources are numbers.
 */
public final class SlurmTableImporter extends AbstractPlugin implements Importer {
  private static final Setting<Integer> GPU_ID =
      Setting.integer("gpuTres", "Id of GPUs", 0, 0, 1_000_000)
          .usually(1001, 1010)
          .help(
              "As \"sacctmgr show tres\" gives it for gres/gpu. With 0, it is each job's first resource above 1000.");
  private static final ProblemKind GPUS_ASSUMED =
      new ProblemKind(
          "assumed-gpus",
          "The table names no resources, and the job's first above 1000 was taken for GPUs. If sacctmgr show tres gives GPUs another id, add it as with --set workload.source.gpuTres=1001.");

  /** By their numbers, which are the low byte of the column. */
  private static final List<String> STATES =
      List.of(
          "PENDING RUNNING SUSPENDED COMPLETED CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE OUT_OF_MEMORY"
              .split(" "));

  private static final Map<Integer, String> FLAGS =
      new TreeMap<>(Map.of(0x400, "REQUEUED", 0x2000, "RESIZING", 0x80000, "REVOKED"));

  /** The ids up to 1000 are the same at every site. */
  private static final Map<String, String> RESOURCES = Map.of("1", "cpu", "2", "mem", "4", "node");

  private static final int LAST_FIXED = 1000;

  /** From here on, a number stands for "no value" or "infinite". */
  private static final long NO_VALUE = 0xFFFF_FFFEL;

  public SlurmTableImporter() {
    super(
        "slurmdb",
        "Slurm job table",
        "The table CLUSTER_job_table of slurmdbd, as CSV or TSV.",
        GPU_ID,
        Notation.DECIMALS);
  }

  private static Optional<TableLayout> layout(List<String> lines) {
    return TableLayout.find(
        lines,
        header ->
            header.keys().containsAll(List.of("timesubmit", "timestart", "timeend"))
                    && header.keys().stream().anyMatch(key -> key.matches("tres(alloc|req)|idjob"))
                ? 1
                : 0);
  }

  @Override
  public double confidence(List<String> lines) {
    return layout(lines).isPresent() ? 0.97 : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new SlurmJobs(log);
    log.allowSharedIds();
    for (LogFile file : log.files()) {
      TableLayout layout =
          layout(file.head())
              .orElseThrow(
                  () ->
                      new InputException(
                          file.name()
                              + " lacks the columns id_job, time_submit, time_start and time_end."));
      List<String> keys = layout.keys();
      try (var rows = new TableRows(file, layout)) {
        for (String[] cells = rows.nextWhole(); cells.length > 0; cells = rows.nextWhole()) {
          var row = new Row(keys, cells, log.notation(), settings.get(GPU_ID));
          if (row.gpuId == 0
              && (row.get(SacctColumn.ALLOC_TRES) + row.get(SacctColumn.REQ_TRES))
                  .contains("gpu")) {
            file.report(GPUS_ASSUMED, rows.line());
          }
          jobs.add(
              row,
              job -> job.put(JobFields.THROTTLE, Values.unlessZero(row.number("arraymaxtasks"))),
              file,
              rows.line());
        }
      }
    }
    jobs.finish();
  }

  private record Row(List<String> keys, String[] cells, Notation notation, int gpuId)
      implements SlurmJobs.Row {
    @Override
    public String get(SacctColumn column) {
      return switch (column) {
        case JOB_ID -> id();
        case JOB_NAME -> text("jobname");
        case UID -> whole("iduser");
        case GROUP -> whole("idgroup");
        case QOS -> whole("idqos");
        case ACCOUNT, PARTITION, CONSTRAINTS -> text(column.name().toLowerCase(Locale.ROOT));
        case SUBMIT, ELIGIBLE, START, END, SUSPENDED ->
            bounded("time" + column.name().toLowerCase(Locale.ROOT));
        case TIMELIMIT_RAW -> bounded("timelimit");
        case STATE -> state();
        case EXIT_CODE ->
            number("exitcode") >= 0 && number("exitcode") < NO_VALUE
                ? Long.toString(number("exitcode") >> 8)
                : "";
        case ALLOC_NODES -> whole("nodesalloc");
        case ALLOC_CPUS -> whole("cpusalloc");
        case REQ_CPUS -> whole("cpusreq");
        case ALLOC_TRES -> resources(text("tresalloc"));
        case REQ_TRES -> resources(text("tresreq"));
        case NODE_LIST -> text("nodelist");
        default -> "";
      };
    }

    private String text(String key) {
      int column = keys.indexOf(key);
      return column < 0 || Values.isNothing(cells[column]) ? "" : cells[column];
    }

    private long number(String key) {
      return text(key).indexOf(':') < 0 ? notation.number(text(key), 1) : Values.UNREADABLE;
    }

    /** Without the decimals that a data frame may have added. What is no number stays as it is. */
    private String whole(String key) {
      return Values.isKnown(number(key)) ? Long.toString(number(key)) : text(key);
    }

    private String bounded(String key) {
      return number(key) == NO_VALUE || number(key) == NO_VALUE + 1 ? "" : whole(key);
    }

    private String id() {
      String task = bounded("idarraytask");
      if (number("idarrayjob") <= 0 || task.isEmpty() && text("arraytaskstr").isEmpty()) {
        return whole("idjob");
      }
      return whole("idarrayjob") + "_" + (task.isEmpty() ? "[" + text("arraytaskstr") + "]" : task);
    }

    private String state() {
      long code = number("state");
      int base = (int) (code & 0xFF);
      if (code < 0 || base >= STATES.size()) {
        return text("state");
      }
      return FLAGS.entrySet().stream()
          .filter(flag -> (code & flag.getKey()) != 0)
          .map(Map.Entry::getValue)
          .findFirst()
          .orElse(STATES.get(base));
    }

    /** Gives names to a list such as "1=40,2=170000,1002=2". */
    private String resources(String list) {
      var named = new StringJoiner(",");
      boolean hasGpus = false;
      for (String item : StringUtils.split(list, ',')) {
        String id = StringUtils.substringBefore(item, "=").strip();
        long number = Values.whole(id);
        boolean isGpus = !hasGpus && (gpuId == 0 ? number > LAST_FIXED : number == gpuId);
        hasGpus |= isGpus;
        named.add(
            (isGpus ? "gres/gpu" : RESOURCES.getOrDefault(id, id))
                + "="
                + StringUtils.substringAfter(item, "="));
      }
      return named.toString();
    }
  }
}
