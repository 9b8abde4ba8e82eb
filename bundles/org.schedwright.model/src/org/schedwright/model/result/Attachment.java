package org.schedwright.model.result;

import java.util.Optional;
import java.util.function.BiFunction;
import org.schedwright.model.table.Field;

/**
 * Something that a plug-in leaves with a schedule, for its analyses and charts to find by its type.
 * It must not change afterwards.
 */
public interface Attachment {
  /**
   * The same for an export in which names are disguised. By default it is left out there, since any
   * of its text may be a name.
   *
   * @param alias gives what stands for a name from one of the log's columns
   */
  default Optional<Attachment> disguised(BiFunction<Field, String, String> alias) {
    return Optional.empty();
  }
}
