package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ILog;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.session.Signal;
import org.schedwright.ui.internal.session.Workspace;

/** The files opened last, newest first, kept in a text file. */
public final class RecentFiles {
  private static final int MOST = 8;

  public final Signal changed = new Signal();

  private final Tasks tasks;
  private final Path store;
  private List<String> paths = List.of();

  @Inject
  public RecentFiles(Tasks tasks, Workspace workspace) {
    this.tasks = tasks;
    store = workspace.folder().resolve("recent.txt");
    update(Stream.empty());
  }

  public List<Path> paths() {
    return paths.stream().map(Path::of).toList();
  }

  void add(Path file) {
    update(Stream.of(file.toAbsolutePath().normalize().toString()));
  }

  private void update(Stream<String> added) {
    tasks.<List<String>>run(
        "",
        progress -> merge(added.toList()),
        merged -> {
          paths = merged;
          changed.fire();
        },
        failure -> ILog.of(RecentFiles.class).warn("The recent files cannot be kept", failure));
  }

  /** Reads the list afresh, as another window may have added to it. */
  private synchronized List<String> merge(List<String> added) {
    try {
      List<String> known = Files.exists(store) ? Files.readAllLines(store) : List.of();
      List<String> merged =
          Stream.concat(added.stream(), known.stream()).distinct().limit(MOST).toList();
      if (!merged.equals(known)) {
        AtomicFiles.createFolder(store.getParent());
        AtomicFiles.write(
            store, out -> out.write(String.join("\n", merged).getBytes(StandardCharsets.UTF_8)));
      }
      return merged;
    } catch (IOException e) {
      throw InputException.of("read", store, e);
    }
  }
}
