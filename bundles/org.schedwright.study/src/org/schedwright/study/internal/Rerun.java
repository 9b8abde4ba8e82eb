package org.schedwright.study.internal;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.schedwright.analysis.internal.Explainer;
import org.schedwright.analysis.internal.IndexedSchedule;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.WaitSplit;
import org.schedwright.model.internal.result.WaitStory;
import org.schedwright.simulator.internal.Observer;
import org.schedwright.simulator.internal.WaitLedger;
import org.schedwright.simulator.internal.WaitWitness;

/** Explains a schedule by watching the same run once more. */
final class Rerun implements Explainer {
  private final BiConsumer<Observer, Progress> run;
  private Optional<WaitSplit> split = Optional.empty();

  private final Function<Progress, IndexedSchedule> plain;

  Rerun(BiConsumer<Observer, Progress> run, Function<Progress, IndexedSchedule> plain) {
    this.run = run;
    this.plain = plain;
  }

  @Override
  public IndexedSchedule withoutContracts(Progress progress) {
    return plain.apply(progress);
  }

  @Override
  public synchronized WaitSplit split(Progress progress) {
    if (split.isEmpty()) {
      var ledger = new WaitLedger();
      run.accept(ledger, progress);
      split = Optional.of(ledger.split());
    }
    return split.get();
  }

  @Override
  public WaitStory story(int job, Progress progress) {
    var witness = new WaitWitness(job);
    run.accept(witness, progress);
    return witness.story();
  }
}
