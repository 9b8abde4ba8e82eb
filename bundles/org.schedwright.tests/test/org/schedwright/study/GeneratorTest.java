package org.schedwright.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.internal.workload.SiteGenerator;
import org.schedwright.tests.Fixtures;

class GeneratorTest {
  private static final JobTable JOBS = generate("1");

  private static JobTable generate(String seed) {
    var generator = new SiteGenerator();
    return generator
        .generate(
            new Settings(generator, Map.of("seed", seed, "days", "140", "load", "0.5")),
            Progress.NONE)
        .jobs();
  }

  private static long count(Predicate<ZonedDateTime> when) {
    return IntStream.range(0, JOBS.size())
        .mapToObj(row -> JOBS.clock().local(JOBS.longs(JobFields.SUBMIT).get(row)))
        .filter(when)
        .count();
  }

  @Test
  void theSeedDecidesTheJobs() {
    assertThat(Fixtures.seconds(generate("1").longs(JobFields.RUN)))
        .isEqualTo(Fixtures.seconds(JOBS.longs(JobFields.RUN)))
        .isNotEqualTo(Fixtures.seconds(generate("2").longs(JobFields.RUN)));
  }

  @Test
  void theWorkMeetsTheLoad() {
    double work =
        IntStream.range(0, JOBS.size())
            .mapToDouble(
                row -> JOBS.longs(JobFields.RUN).number(row) * JOBS.longs(JobFields.CORES).get(row))
            .sum();
    assertThat(work / (256.0 * 140 * Durations.DAY)).isCloseTo(0.5, within(0.01));
  }

  @Test
  void arrivalsFollowTheDayAndTheWeek() {
    assertThat(count(time -> time.getHour() / 4 == 3))
        .isGreaterThan(3 * count(time -> time.getHour() / 4 == 0));
    assertThat(
            (double) count(time -> time.getDayOfWeek() == DayOfWeek.SUNDAY)
                / count(time -> time.getDayOfWeek() == DayOfWeek.TUESDAY))
        .isCloseTo(0.4, within(0.12));
  }

  @Test
  void usersRepeatHeavyTailedJobsUnderRoughLimits() {
    long[] runs = Arrays.stream(Fixtures.seconds(JOBS.longs(JobFields.RUN))).sorted().toArray();
    assertThat(runs[runs.length * 99 / 100]).isGreaterThan(10 * runs[runs.length / 2]);
    assertThat(JOBS.texts(JobFields.EXECUTABLE).names().size()).isLessThan(JOBS.size() / 20);
    assertThat(Fixtures.seconds(JOBS.longs(JobFields.LIMIT)))
        .matches(limits -> Arrays.stream(limits).allMatch(limit -> limit % 600 == 0));
  }
}
