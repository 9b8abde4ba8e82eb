package org.schedwright.forecast.internal.errors;

import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.schedwright.forecast.internal.futures.FutureWaits;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;

/**
 * One job's uncorrected forecast at one moment, with what else was known then.
 *
 * @param times guesses at the rest of its wait, in milliseconds. The first is the futures' median.
 * @param traits on any rising scale
 */
public record Sample(
    long moment, int job, double byRequests, Band raw, double[] times, double[] traits) {
  private static final int RECENT = 8;

  /** For some of the waiting jobs, by their places. */
  public static List<Sample> of(FutureWaits futureWaits, int[] places) {
    Moment moment = futureWaits.moment();
    Past past = moment.model.past();
    Map<Integer, Integer> queued = new HashMap<>();
    int[] ranks =
        Arrays.stream(moment.waiting)
            .map(job -> queued.merge(past.user[job], 1, Integer::sum))
            .toArray();
    Map<Integer, Long> running =
        Arrays.stream(moment.running)
            .boxed()
            .collect(Collectors.groupingBy(job -> past.user[job], Collectors.counting()));
    double busy =
        Arrays.stream(moment.running).mapToDouble(job -> past.cores[job]).sum()
            / moment.machine.cores();
    ZonedDateTime local = past.jobs.clock().local(moment.now);
    return Arrays.stream(places)
        .mapToObj(
            place -> {
              int job = moment.waiting[place];
              double[] traits = {
                past.cores[job],
                past.limit[job],
                ranks[place],
                queued.getOrDefault(past.user[job], 0),
                running.getOrDefault(past.user[job], 0L),
                busy,
                moment.waiting.length,
                (local.getHour() + 18) % 24,
                local.getDayOfWeek().getValue(),
                (futureWaits.wait(place, 0.85) + Durations.MINUTE)
                    / (futureWaits.wait(place, 0.15) + Durations.MINUTE)
              };
              return new Sample(
                  moment.now,
                  job,
                  futureWaits.byRequests()[place],
                  new Band(
                      futureWaits.wait(place, 0.1),
                      futureWaits.wait(place, 0.5),
                      futureWaits.wait(place, 0.9)),
                  times(futureWaits, place, ranks[place]),
                  traits);
            })
        .toList();
  }

  /**
   * By the futures, by its age, and by the pace and the waits of the latest starts: its user's,
   * then everyone's.
   */
  private static double[] times(FutureWaits futureWaits, int place, int ownRank) {
    Moment moment = futureWaits.moment();
    Past past = moment.model.past();
    int job = moment.waiting[place];
    double age = Math.max(0, moment.now - past.submit[job]);
    int[] own = past.lastStarted(past.user[job], moment.now, Math.max(2, ownRank));
    int[] all = past.lastStarted(-1, moment.now, Math.max(RECENT, place + 1));
    int[] last = past.lastStarted(past.user[job], moment.now, RECENT);
    double ownWait =
        Arrays.stream(last)
            .mapToDouble(other -> past.start[other] - past.submit[other])
            .average()
            .orElse(age);
    double ownRun =
        Arrays.stream(last)
            .mapToDouble(other -> Math.min(moment.now, past.end[other]) - past.start[other])
            .average()
            .orElse(age);
    return new double[] {
      futureWaits.wait(place, 0.5),
      futureWaits.byRequests()[place],
      age,
      pace(moment, own, ownRank, age),
      pace(moment, all, place + 1, age),
      ownWait,
      ownRun,
      own.length == 0 ? age : moment.now - past.start[own[0]]
    };
  }

  /** How long so many more starts take at the pace of these. */
  private static double pace(Moment moment, int[] latest, int more, double otherwise) {
    return latest.length == 0
        ? otherwise
        : (double) more
            * (moment.now - moment.model.past().start[latest[latest.length - 1]])
            / latest.length;
  }

  public boolean hasStarted(Past past, long now) {
    return past.start[job] <= now;
  }

  /** Its wait from its moment, or as much of that as is known by now. */
  public double waited(Past past, long now) {
    return Math.min(now, Math.min(past.start[job], past.end[job])) - moment;
  }
}
