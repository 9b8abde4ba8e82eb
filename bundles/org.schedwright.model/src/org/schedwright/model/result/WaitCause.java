package org.schedwright.model.result;

import java.util.Locale;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** What a job was waiting for. */
public enum WaitCause {
  RESOURCES("Resources", "Running jobs held the cores, memory or GPUs that it needed."),
  PRIORITY(
      "Priority",
      "There was room, but the policy kept it for jobs ahead, or had suspended this one."),
  LIMIT("Limit", "A limit or throttle held it back."),
  RESERVATION("Reservation", "Nodes that it needed were reserved for others."),
  OUTAGE(
      "Outage",
      "Nodes that it needed were out of service, or would be before its time limit ran out."),
  CYCLE("Cycle", "There was room and no job ahead, but the scheduler had not looked yet."),
  BROKER("Broker", "It was in the grid's broker, or on its way to a site."),
  EARLIER("Before the window", "It waited before the time window opened."),
  HELD("Held", "It was submitted but not yet eligible. This comes before its wait."),
  FOLLOWING("Another job", "It followed another job of its user."),
  GAP("Too short a gap", "There was room, but not for as long as it asked."),
  UNEXPLAINED("Unexplained", "There was room, and nothing in the log says why it did not start.");

  private final Field field;

  WaitCause(String label, String help) {
    field = new Field(name().toLowerCase(Locale.ROOT), label, Unit.DURATION, help);
  }

  public Field field() {
    return field;
  }
}
