package org.schedwright.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figure;
import org.schedwright.model.Words;
import org.schedwright.model.table.DataTable;
import org.schedwright.traces.SiteFormat;

/**
 * What a question gives: a headline, figures and actions, with what shows and qualifies them. The
 * window, the terminal, the report and JSON each render it. It is immutable: each method that adds
 * something returns another.
 */
public final class Answer {
  /** A headline has at most so many. */
  public static final int MOST_WORDS = 25;

  /**
   * Where the window shows what lies behind a sentence.
   *
   * @param view its label, or nothing
   * @param change makes the scenario to show there. One with no name edits the site's own.
   * @param job the key of the job to select, in the record if there is one
   */
  public record Lead(String view, Change change, OptionalLong job, Optional<Sweep> sweep) {
    public static final Lead NOWHERE = to("");

    public static Lead to(String view) {
      return to(view, Change.NONE);
    }

    public static Lead to(String view, Change change) {
      return new Lead(view, change, OptionalLong.empty(), Optional.empty());
    }

    public static Lead toJob(String view, long key) {
      return new Lead(view, Change.NONE, OptionalLong.of(key), Optional.empty());
    }

    public static Lead toSweep(Change change, Sweep sweep) {
      return new Lead("Sweep", change, OptionalLong.empty(), Optional.of(sweep));
    }
  }

  /** Of one setting. */
  public record Sweep(String name, String path, List<String> values) {}

  /** Something to know besides the headline. */
  public record Sentence(String text, Lead lead) {}

  /**
   * Something that the reader can do. Its last two parts are filled in once the question has
   * answered.
   *
   * @param real false for what can only be tried in the model, such as a stop on a past date
   * @param set the whole change as setting paths
   * @param commands for the site's batch system, with their undo
   */
  public record Action(
      String what,
      Change change,
      boolean real,
      Map<String, String> set,
      SiteFormat.Changes commands) {}

  /** A chart, with a caption that says what it shows. Each call draws it anew. */
  public record Exhibit(String caption, Supplier<Figure> figure) {}

  /**
   * An edit of the study that the window offers as a button, such as making a contract of the
   * result.
   *
   * @param view where its outcome shows
   */
  public record Offer(String label, String view, Consumer<Study> edit) {}

  /**
   * One of several things that a question has found, each with its own headline, figures and
   * actions.
   */
  public record Finding(String kind, Answer answer) {}

  /** A file that the window offers with the answer, such as a page to publish. */
  public record Download(String label, String extension, Supplier<String> text) {}

  private final Sentence headline;
  private Trust trust = Trust.NONE;
  private List<KeyFigure> figures = List.of();
  private List<Action> actions = List.of();
  private List<Sentence> sentences = List.of();
  private List<String> grounds = List.of();
  private List<String> caveats = List.of();
  private List<Exhibit> charts = List.of();
  private List<DataTable> tables = List.of();
  private List<Download> downloads = List.of();
  private List<Finding> findings = List.of();
  private List<Offer> offers = List.of();
  private Map<String, Map<String, Object>> facts = Map.of();

  private Answer(Sentence headline) {
    this.headline = headline;
  }

  /** The headline says what to do or know, in at most {@link #MOST_WORDS} words. */
  public static Answer of(String headline, Lead lead) {
    return new Answer(new Sentence(headline, lead));
  }

  private Answer with(Consumer<Answer> edit) {
    var copy = new Answer(headline);
    copy.trust = trust;
    copy.figures = figures;
    copy.actions = actions;
    copy.sentences = sentences;
    copy.grounds = grounds;
    copy.caveats = caveats;
    copy.charts = charts;
    copy.tables = tables;
    copy.downloads = downloads;
    copy.findings = findings;
    copy.offers = offers;
    copy.facts = facts;
    edit.accept(copy);
    return copy;
  }

  private static <T> List<T> plus(List<T> some, T more) {
    return Stream.concat(some.stream(), Stream.of(more)).toList();
  }

  public Answer trusted(Trust how) {
    return with(copy -> copy.trust = how);
  }

  /** One with no value, or whose metric the answer has, adds nothing. */
  public Answer figure(KeyFigure figure) {
    boolean adds =
        Double.isFinite(figure.after())
            && figures.stream()
                .noneMatch(known -> known.metric().id().equals(figure.metric().id()));
    return adds ? with(copy -> copy.figures = plus(figures, figure)) : this;
  }

  /** A change that the site can make. */
  public Answer action(String what, Change change) {
    return with(
        copy ->
            copy.actions =
                plus(actions, new Action(what, change, true, Map.of(), SiteFormat.Changes.NONE)));
  }

  /** A change that is only worth trying as a scenario, and gets no commands. */
  public Answer trial(String what, Change change) {
    return with(
        copy ->
            copy.actions =
                plus(actions, new Action(what, change, false, Map.of(), SiteFormat.Changes.NONE)));
  }

  /** Those of its findings too. */
  public Answer withEachAction(UnaryOperator<Action> edit) {
    return with(
        copy -> {
          copy.actions = actions.stream().map(edit).toList();
          copy.findings =
              findings.stream()
                  .map(one -> new Finding(one.kind, one.answer.withEachAction(edit)))
                  .toList();
        });
  }

  /** Its actions so far become trials, since no batch system has commands for them. */
  public Answer inModelOnly() {
    return withEachAction(
        action ->
            new Action(action.what(), action.change(), false, action.set(), action.commands()));
  }

  /** The best comes first. */
  public Answer finding(String kind, Answer answer) {
    return with(copy -> copy.findings = plus(findings, new Finding(kind, answer)));
  }

  /** A further object in the answer's JSON, of numbers, texts and lists of them. */
  public Answer fact(String key, Map<String, Object> value) {
    Map<String, Map<String, Object>> all = new TreeMap<>(facts);
    all.put(key, new TreeMap<>(value));
    return with(copy -> copy.facts = all);
  }

  /** An empty text adds nothing. */
  public Answer and(String text, Lead lead) {
    return text.isEmpty()
        ? this
        : with(copy -> copy.sentences = plus(sentences, new Sentence(text, lead)));
  }

  public Answer and(String text) {
    return and(text, Lead.NOWHERE);
  }

  /** A sentence on how sure the answer is. An empty text adds nothing. */
  public Answer because(String text) {
    return text.isEmpty() ? this : with(copy -> copy.grounds = plus(grounds, text));
  }

  /** What was assumed or left out. An empty text adds nothing. */
  public Answer caveat(String text) {
    return text.isEmpty() || caveats.contains(text)
        ? this
        : with(copy -> copy.caveats = plus(caveats, text));
  }

  public Answer caveats(List<String> texts) {
    return texts.stream().reduce(this, Answer::caveat, (one, other) -> other);
  }

  public Answer chart(String caption, Supplier<Figure> figure) {
    return with(copy -> copy.charts = plus(charts, new Exhibit(caption, figure)));
  }

  public Answer table(DataTable table) {
    return with(copy -> copy.tables = plus(tables, table));
  }

  public Answer offering(Download file) {
    return with(copy -> copy.downloads = plus(downloads, file));
  }

  public Answer offering(Offer edit) {
    return with(copy -> copy.offers = plus(offers, edit));
  }

  public String headline() {
    return headline.text;
  }

  public Lead lead() {
    return headline.lead;
  }

  public Trust trust() {
    return trust;
  }

  public List<KeyFigure> figures() {
    return figures;
  }

  public List<Action> actions() {
    return actions;
  }

  public List<Sentence> sentences() {
    return sentences;
  }

  public List<String> grounds() {
    return grounds;
  }

  public List<String> caveats() {
    return caveats;
  }

  public List<Exhibit> charts() {
    return charts;
  }

  public List<DataTable> tables() {
    return tables;
  }

  public List<Download> downloads() {
    return downloads;
  }

  public List<Finding> findings() {
    return findings;
  }

  public List<Offer> offers() {
    return offers;
  }

  public Map<String, Map<String, Object>> facts() {
    return facts;
  }

  /** The headline, the changes in its figures, the findings and the grounds, as one paragraph. */
  public String statement() {
    Stream<String> changes =
        figures.stream()
            .filter(figure -> Math.abs(figure.after() - figure.before()) > 0)
            .map(figure -> Words.sentence(Wording.change(figure)));
    return Stream.of(
            Stream.of(headline.text),
            changes,
            findings.stream()
                .map(one -> one.answer.headline())
                .filter(text -> !text.equals(headline.text)),
            sentences.stream().map(Sentence::text),
            grounds.stream())
        .flatMap(some -> some)
        .collect(Collectors.joining(" "));
  }
}
