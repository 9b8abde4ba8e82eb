package org.schedwright.traces.internal;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.model.Progress;
import org.schedwright.traces.Lines;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Problem;
import org.schedwright.traces.ProblemKind;

/** A file of a log, with the problems found in it. */
class ReportedFile implements LogFile {
  private static final class Tally {
    private final List<Long> lines = new ArrayList<>();
    private long count;
  }

  private final Member member;
  private final Charset charset;
  private final Progress progress;
  private final Map<ProblemKind, Tally> tallies = new LinkedHashMap<>();

  ReportedFile(Member member, Charset charset, Progress progress) {
    this.member = member;
    this.charset = member.charset(charset);
    this.progress = progress;
  }

  @Override
  public String name() {
    return member.name();
  }

  @Override
  public List<String> head() {
    return member.head(charset).lines().toList();
  }

  @Override
  public Lines lines() throws IOException {
    return new LineReader(this, unpack(), charset);
  }

  @Override
  public Reader text() throws IOException {
    var text = new PushbackReader(new InputStreamReader(unpack(), charset));
    int first = text.read();
    if (first >= 0 && first != '\uFEFF') {
      text.unread(first);
    }
    return text;
  }

  private UnpackedStream unpack() throws IOException {
    progress.report(0);
    return member.unpack(progress);
  }

  @Override
  public void report(ProblemKind kind, long line) {
    Tally tally = tallies.computeIfAbsent(kind, unseen -> new Tally());
    if (tally.count++ < Problem.MAX_LINES) {
      tally.lines.add(line);
    }
  }

  Stream<Problem> problems() {
    return tallies.entrySet().stream()
        .map(
            entry ->
                new Problem(
                    entry.getKey(),
                    List.of(
                        new Problem.Place(
                            name(), entry.getValue().count, List.copyOf(entry.getValue().lines)))));
  }
}
