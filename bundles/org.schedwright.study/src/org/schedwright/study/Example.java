package org.schedwright.study;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import org.schedwright.model.plugin.AbstractPlugin;

/**
 * A study that comes with a plug-in, as {@code /examples/ID.study} in its jar. Its jobs come from a
 * generator, so it needs no log.
 */
public abstract class Example extends AbstractPlugin {
  protected Example(String id, String label, String help) {
    super(id, label, help);
  }

  /** The caller closes it. */
  public InputStream open() throws IOException {
    String name = "/examples/" + id() + ".study";
    InputStream in = getClass().getResourceAsStream(name);
    if (in == null) {
      throw new NoSuchFileException(name);
    }
    return in;
  }
}
