package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/** Reads the JOB_FINISH records of LSF's lsb.acct. */
public final class LsfImporter extends AbstractPlugin implements Importer {
  private static final Pattern BEGINS = Pattern.compile("\\s*\"[A-Z_0-9]+\" \"\\d");
  private static final String FINISH = "\"JOB_FINISH\"";

  /** Places count from 0. The first list of hosts begins here, and every later place floats. */
  private static final int ASKED_HOSTS = 22;

  /**
   * From the status to the fields after the usage: a host factor, the name, the command and 19
   * numbers.
   */
  private static final int TO_TAIL = 23;

  private static final int DONE = 64;
  private static final int EXITED = 32;

  /** The values of exitInfo. */
  private static final Map<String, String> ENDINGS =
      Map.of(
          "1",
          JobFields.REQUEUED,
          "5",
          JobFields.TIMED_OUT,
          "8",
          JobFields.CANCELLED,
          "9",
          JobFields.CANCELLED,
          "10",
          JobFields.REQUEUED,
          "11",
          JobFields.REQUEUED,
          "14",
          JobFields.CANCELLED,
          "15",
          JobFields.CANCELLED);

  /** A record's fields. One past its end is empty, since older versions write fewer. */
  private record Fields(String[] all) {
    String text(long place) {
      return place >= 0 && place < all.length ? all[(int) place] : "";
    }

    long whole(long place) {
      return Values.whole(text(place));
    }

    /** The place after a count and that many entries, or -1. */
    long after(long place, int fieldsPerEntry) {
      long count = whole(place);
      return count >= 0 && count < all.length ? place + 1 + count * fieldsPerEntry : -1;
    }
  }

  public LsfImporter() {
    super("lsf", "LSF", "The lsb.acct file of LSF and OpenLava.", LsfRequest.UNIT, LsfRequest.PER);
  }

  @Override
  public double confidence(List<String> lines) {
    return Importer.ifAnyLine(lines, line -> BEGINS.matcher(line).lookingAt());
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var request = new LsfRequest(settings.get(LsfRequest.UNIT), settings.get(LsfRequest.PER));
    var remarked = new AtomicBoolean();
    for (LogFile file : log.files()) {
      Records.read(
          file,
          line -> BEGINS.matcher(line).lookingAt(),
          (text, line) -> {
            String record = whole(text.strip());
            if (record.startsWith(FINISH)) {
              TableLayout.unquote(record, " ")
                  .map(Fields::new)
                  .flatMap(fields -> job(fields, request))
                  .ifPresentOrElse(
                      job -> {
                        if (job.memory > 0 && !remarked.getAndSet(true)) {
                          file.report(request.assumption(), line);
                        }
                        log.add(job, file, line);
                      },
                      () -> file.report(ProblemKind.DAMAGED, line));
            }
            if (text.strip()
                .substring(BEGINS.matcher(record).lookingAt() ? record.length() : 0)
                .lines()
                .anyMatch(rest -> !rest.isBlank() && !rest.startsWith("#"))) {
              file.report(
                  ProblemKind.DAMAGED,
                  record.length() < text.strip().length() && record.startsWith("\"")
                      ? line + record.lines().count()
                      : line);
            }
          });
    }
  }

  /** Up to the first line end outside quotes, since a command can hold line breaks. */
  private static String whole(String text) {
    boolean quoted = false;
    for (int at = 0; at < text.length(); at++) {
      quoted ^= text.charAt(at) == '"';
      if (text.charAt(at) == '\n' && !quoted) {
        return text.substring(0, at);
      }
    }
    return text;
  }

  private static Optional<JobRecord> job(Fields fields, LsfRequest request) {
    long hosts = fields.after(ASKED_HOSTS, 1);
    long status = fields.after(hosts, 1);
    long tail = status + TO_TAIL;
    if (fields.whole(status) != DONE && fields.whole(status) != EXITED
        || fields.text(tail + 2).isEmpty()) {
      return Optional.empty();
    }
    var job = new JobRecord();
    boolean task = fields.whole(tail + 6) > 0;
    job.id = fields.text(3) + (task ? "[" + fields.text(tail + 6) + "]" : "");
    job.submit = Values.epoch(fields.text(7));
    job.eligible = Values.epoch(fields.text(8));
    job.start = Values.epoch(fields.text(10));
    job.end = Values.epoch(fields.text(2));
    job.cores = Values.first(slots(fields, hosts, status), fields.whole(6));
    job.cpuTime =
        Values.plus(
            Values.seconds(fields.text(status + 4)), Values.seconds(fields.text(status + 5)));
    job.usedMemory = Values.unlessZero(Values.number(fields.text(tail + 7), Values.KIB));
    String effective = laterFields(fields, tail, job);
    resources(
        LongStream.range(hosts + 1, status).mapToObj(fields::text).toList(),
        effective + " " + fields.text(13),
        request,
        job);
    job.state =
        fields.whole(status) == DONE
            ? JobFields.COMPLETED
            : ENDINGS.getOrDefault(
                fields.text(tail + 15),
                job.start == Values.MISSING ? JobFields.CANCELLED : JobFields.FAILED);
    job.put(JobFields.NAME, fields.text(status + 2));
    job.put(JobFields.USER, fields.text(11));
    job.put(JobFields.ACCOUNT, fields.text(tail + 1));
    job.put(JobFields.QUEUE, fields.text(12));
    job.put(JobFields.EXECUTABLE, fields.text(tail + 20));
    job.put(JobFields.ARRAY, task ? fields.text(3) : "");
    // It is a wait status, with the exit code in its second byte.
    job.put(
        JobFields.EXIT_CODE,
        fields.whole(tail + 2) < 0 ? Values.MISSING : fields.whole(tail + 2) >> Byte.SIZE);
    return Optional.of(job);
  }

  /** An entry is a slot, or "16*host" for several. */
  private static long slots(Fields fields, long count, long end) {
    return Values.unlessZero(
        LongStream.range(count + 1, end)
            .mapToObj(fields::text)
            .mapToLong(
                host ->
                    host.contains("*") ? Values.whole(StringUtils.substringBefore(host, "*")) : 1)
            .reduce(0, Values::plus));
  }

  /**
   * The request that took effect has the defaults of the queue, and GPUs that were asked for with
   * -gpu.
   */
  private static void resources(
      List<String> slots, String asked, LsfRequest request, JobRecord job) {
    List<String> hosts =
        slots.stream().map(slot -> slot.substring(slot.indexOf('*') + 1)).distinct().toList();
    job.memory = request.memory(asked, hosts.size(), job.cores);
    job.put(JobFields.GPUS, LsfRequest.gpus(asked, hosts.size(), job.cores));
    job.put(JobFields.NODES, Values.unlessZero(hosts.size()));
    job.put(JobFields.HOSTS, HostList.compress(hosts));
  }

  /**
   * From version 9 on, the limit and the time spent running follow a list of pairs and one of usage
   * by host. Returns the request that took effect.
   */
  private static String laterFields(Fields fields, long tail, JobRecord job) {
    long hostCount = fields.after(tail + 30, 2);
    long place = fields.after(hostCount, 0);
    for (long host = 0; place >= 0 && host < fields.whole(hostCount); host++) {
      place = fields.after(place + 5, 2);
    }
    if (place >= 0) {
      job.limit = Values.seconds(fields.text(place));
      long running = Values.seconds(fields.text(place + 13));
      job.run =
          running > 0 && running < Values.minus(job.end, job.start) ? running : Values.MISSING;
    }
    return place < 0 ? "" : fields.text(place + 3);
  }
}
