package org.schedwright.model.plugin;

import java.util.List;
import org.schedwright.model.Lazy;

/**
 * Several plug-ins of one kind behind one line of the services file. They are made only when that
 * kind is asked for.
 */
public abstract class PluginGroup extends AbstractPlugin {
  private final Class<? extends Plugin> kind;
  private final int position;
  private final Lazy<List<? extends Plugin>> members = new Lazy<>(this::create);

  /** The position is that of all its members, as in {@link Plugin#listPosition}. */
  protected PluginGroup(Class<? extends Plugin> kind, int position) {
    super("", "", "");
    this.kind = kind;
    this.position = position;
  }

  protected abstract List<? extends Plugin> create();

  @Override
  public final int listPosition() {
    return position;
  }

  /** None unless some may be of the wanted kind. */
  final List<? extends Plugin> members(Class<?> wanted) {
    return wanted.isAssignableFrom(kind) || kind.isAssignableFrom(wanted)
        ? members.get()
        : List.of();
  }
}
