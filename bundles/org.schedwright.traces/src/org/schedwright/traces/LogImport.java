package org.schedwright.traces;

import java.time.ZoneId;
import java.util.List;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTableBuilder;

/**
 * One import: the files to read, and the place for what they hold. Plug-ins do not implement it.
 */
public interface LogImport {
  List<LogFile> files();

  /** Checks a job, reports what is wrong with it, and adds it unless it is beyond use. */
  void add(JobRecord job, LogFile file, long line);

  /**
   * States that an id may stand for a whole array. If rows of one id prove to be different jobs, no
   * row is taken for a repeat of another in the same file.
   */
  void allowSharedIds();

  /** Reads dates and numbers as this log spells them, in the site's time zone. */
  Notation notation();

  /**
   * A further column for {@link JobRecord#put(Field, String)}. If all its values are numbers, it
   * becomes numeric.
   */
  Field attribute(String label);

  /** For an importer that fills the columns itself, with rows from {@link #addJob}. */
  JobTableBuilder columns();

  /** Adds a job that was read from the given line, and returns its row. */
  int addJob(LogFile file, long line);

  /** States the site's time zone. One given by the user wins. */
  void setZone(ZoneId zone);

  /** States the instant that the log calls zero. The default is 1970. */
  void setOrigin(long instant);

  /** States that the log has elapsed times only, and no dates. */
  void setUndated();

  /** States the machine's size. */
  void setCores(int cores);

  /** Adds a fact to the report, such as the site's name or who is to be credited for the log. */
  void describe(String label, String text);
}
