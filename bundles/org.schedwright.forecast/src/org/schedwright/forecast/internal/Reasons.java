package org.schedwright.forecast.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.PendingReasons;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * Why a job does not start sooner, in words for its user.
 *
 * @param named false to leave out all that a user or an administrator wrote
 */
record Reasons(Moment moment, boolean named) {
  private JobTable jobs() {
    return moment.model.past().jobs;
  }

  private String stated(int job) {
    String reason =
        named ? moment.statedReason(job) : PendingReasons.code(moment.statedReason(job));
    return reason.isEmpty() ? "" : " (" + reason + ")";
  }

  String ofHeld(int job) {
    if (moment.heldBy(job) != job) {
      return "It depends on job "
          + jobs().id(moment.heldBy(job))
          + ", which is held or cannot run"
          + stated(moment.heldBy(job))
          + ".";
    }
    return moment.statedReason(job).isEmpty()
        ? "It is not yet eligible: it is held, or waits for a time or another job."
        : "It is held, or cannot run as it is" + stated(job) + ".";
  }

  /** By its place among the waiting jobs. */
  String of(int place) {
    int job = moment.waiting[place];
    Attempts believed = moment.believed().attempts();
    if (!believed.started(place)) {
      return "It can never run"
          + (named ? ": " + believed.fate()[place].reason() : "")
          + stated(job)
          + ".";
    }
    long start = believed.start()[place];
    return moment
            .obstacle(place)
            .map(
                cause ->
                    switch (cause) {
                      case LIMIT -> limit(job);
                      case RESOURCES -> stop(job).orElse(resources(job));
                      default ->
                          start <= moment.now + 2 * Durations.MINUTE
                              ? "There is room for it, so only the scheduler's next pass, or a rule that we do not know, is in its way"
                              : stop(job).orElse("There is room, but it is kept for jobs ahead");
                    })
            .orElseGet(() -> notYet(job))
        + stated(job)
        + ".";
  }

  private String notYet(int job) {
    return moment.arrival(job) > moment.now
        ? "It may not begin before " + jobs().clock().format(moment.arrival(job))
        : "It waits for another job"
            + (named ? ": " + jobs().texts(JobFields.DEPENDENCY).get(job) : "");
  }

  private Optional<String> stop(int job) {
    long end = moment.now + moment.model.past().limit[job];
    return moment.machine.closures().stream()
        .filter(
            one ->
                one.kind() == Closure.Kind.MAINTENANCE
                    && one.count() == 0
                    && one.group().isEmpty()
                    && one.from() < end)
        .min(Comparator.comparingLong(Closure::from))
        .map(
            one ->
                "Its time limit reaches into "
                    + (named ? "“" + one.name() + "”" : "a stop")
                    + ", from "
                    + jobs().clock().format(one.from()));
  }

  private long held(Field field, IntPredicate whose) {
    return Arrays.stream(moment.running)
        .filter(whose)
        .mapToLong(other -> Math.max(0, jobs().longs(field).get(other)))
        .sum();
  }

  private String resources(int job) {
    long gpus = moment.machine.total(NodeGroup::gpus);
    return jobs().longs(JobFields.GPUS).get(job) > 0 && gpus > 0
        ? "Running jobs hold what it needs, with "
            + held(JobFields.GPUS, other -> true)
            + " of "
            + Unit.count(gpus, "GPU")
            + " in use"
        : "Running jobs hold what it needs, with "
            + Unit.count(held(JobFields.CORES, other -> true))
            + " of "
            + Unit.count(moment.machine.cores(), "core")
            + " in use";
  }

  private String limit(int job) {
    Past past = moment.model.past();
    long throttle = jobs().longs(JobFields.THROTTLE).get(job);
    TextColumn arrays = jobs().texts(JobFields.ARRAY);
    if (throttle > 0
        && Arrays.stream(moment.running)
                .filter(other -> arrays.code(other) == arrays.code(job))
                .count()
            >= throttle) {
      return "Its array runs " + Unit.count(throttle, "task") + " at a time";
    }
    TextColumn qos = jobs().texts(JobFields.QOS);
    IntPredicate own =
        other ->
            past.user[other] == past.user[job]
                && moment.machine.qos(qos.get(other)).equals(moment.machine.qos(qos.get(job)));
    Limits most = moment.machine.qos(qos.get(job)).perUser();
    BiPredicate<Field, Integer> binds =
        (field, limit) ->
            limit > 0 && held(field, own) + Math.max(0, jobs().longs(field).get(job)) > limit;
    if (binds.test(JobFields.GPUS, most.gpus())) {
      return "Its user has "
          + Unit.count(held(JobFields.GPUS, own), "GPU")
          + " in use, and may have "
          + most.gpus();
    }
    if (binds.test(JobFields.CORES, most.cores())) {
      return "Its user has "
          + Unit.count(held(JobFields.CORES, own), "core")
          + " in use, and may have "
          + Unit.count(most.cores());
    }
    return most.jobs() > 0 && Arrays.stream(moment.running).filter(own).count() >= most.jobs()
        ? "Its user runs " + Unit.count(most.jobs(), "job") + ", the most allowed"
        : "A limit holds it back, or too many of its nodes are down";
  }
}
