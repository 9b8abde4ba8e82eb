package org.schedwright.sla.internal;

import org.schedwright.study.Example;

/** The example of contracts. */
public final class ContractExample extends Example {
  public ContractExample() {
    super(
        "contracts",
        "What can a centre promise?",
        "Three classes of service, watched, prioritised and with preemption, and the share at which the offer fails.");
  }

  @Override
  public int listPosition() {
    return 20;
  }
}
