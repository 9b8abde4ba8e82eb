package org.schedwright.ui.internal.session;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;

/** The system's own file dialogs. They start in the folder used last. */
final class SystemFileChooser implements FileChooser {
  private final Prompts prompts;
  private String folder = Path.of("").toAbsolutePath().toString();

  SystemFileChooser(Prompts prompts) {
    this.prompts = prompts;
  }

  private FileDialog dialog(String title, int style) {
    var dialog = new FileDialog(prompts.shell(), style);
    dialog.setText(title);
    dialog.setFilterPath(folder);
    return dialog;
  }

  @Override
  public List<Path> open(String title, boolean several) {
    FileDialog dialog = dialog(title, SWT.OPEN | (several ? SWT.MULTI : SWT.NONE));
    if (dialog.open() == null) {
      return List.of();
    }
    folder = dialog.getFilterPath();
    return Arrays.stream(dialog.getFileNames()).map(name -> Path.of(folder).resolve(name)).toList();
  }

  @Override
  public Optional<Path> save(String title, String suggestedName, List<String> extensions) {
    FileDialog dialog = dialog(title, SWT.SAVE);
    dialog.setFilterExtensions(
        extensions.stream().map(extension -> "*." + extension).toArray(String[]::new));
    dialog.setFilterNames(
        extensions.stream()
            .map(extension -> extension.toUpperCase(Locale.ROOT) + " (*." + extension + ")")
            .toArray(String[]::new));
    // With a choice of formats the name has no extension, so that the chosen filter decides.
    dialog.setFileName(
        extensions.size() == 1 ? suggestedName + "." + extensions.get(0) : suggestedName);
    dialog.setOverwrite(true);
    String answer = dialog.open();
    if (answer == null) {
      return Optional.empty();
    }
    folder = dialog.getFilterPath();
    if (extensions.stream()
        .anyMatch(extension -> answer.toLowerCase(Locale.ROOT).endsWith("." + extension))) {
      return Optional.of(Path.of(answer));
    }
    return Optional.of(Path.of(answer + "." + extensions.get(Math.max(0, dialog.getFilterIndex()))))
        .filter(
            file ->
                Files.notExists(file)
                    || prompts.ask(
                            title,
                            file.getFileName() + " exists already. Replace it?",
                            "Replace",
                            "Cancel")
                        == 0);
  }

  @Override
  public Optional<Path> folder(String title) {
    var dialog = new DirectoryDialog(prompts.shell());
    dialog.setText(title);
    dialog.setFilterPath(folder);
    return Optional.ofNullable(dialog.open()).map(Path::of);
  }
}
