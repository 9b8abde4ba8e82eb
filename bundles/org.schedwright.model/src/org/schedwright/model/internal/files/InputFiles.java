package org.schedwright.model.internal.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Study;

/** The files and folders that a study reads. Nothing may be written over them, or into them. */
public record InputFiles(List<Path> paths) {
  /** Its logs, and the files that its settings name. */
  public static InputFiles of(Study study) {
    return new InputFiles(
        Stream.concat(
                study.getWorkloads().stream()
                    .flatMap(workload -> workload.getFiles().stream())
                    .map(SourceFile::getPath),
                naming(study).stream().map(Entry::getValue))
            .map(Path::of)
            .toList());
  }

  /** The settings whose value is the path of a file that exists, such as a series of prices. */
  public static List<Entry> naming(Study study) {
    return entries(study).stream().filter(entry -> isFile(entry.getValue())).toList();
  }

  /** A plain word is no path, whatever lies in the working folder. */
  public static boolean isFile(String value) {
    return value.matches("(?s).*[/\\\\].*|.+\\.\\p{L}\\w*") && new File(value).isFile();
  }

  static List<Entry> entries(Study study) {
    List<Entry> entries = new ArrayList<>();
    study
        .eAllContents()
        .forEachRemaining(
            part -> {
              if (part instanceof Entry entry) {
                entries.add(entry);
              }
            });
    return entries;
  }

  public InputFiles and(List<Path> more) {
    return new InputFiles(Stream.concat(paths.stream(), more.stream()).toList());
  }

  /** True for an input, and for a folder that holds one. */
  public boolean includes(Path path) {
    return paths.stream().anyMatch(input -> real(input).startsWith(real(path)));
  }

  /** Returns the target, unless writing it would spoil an input. */
  public Path spare(Path target) {
    Path real = real(target);
    for (Path input : paths) {
      if (real.startsWith(real(input))) {
        throw new InputException(
            target
                + (real.equals(real(input))
                    ? " is the log itself, or another input."
                    : " lies in the folder " + input + ", which is read as a log.")
                + " Nothing was written. Choose another place to write to.");
      }
    }
    return target;
  }

  /** The same for all that may be written in a folder under names with this beginning. */
  public void spare(Path folder, String beginning) {
    Path real = real(spare(folder));
    for (Path input : paths) {
      Path own = real(input);
      if (own.startsWith(real)
          && real.relativize(own).toString().toLowerCase(Locale.ROOT).startsWith(beginning)) {
        spare(input);
      }
    }
  }

  /** Through all links, as far as the path exists. */
  private static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException notYetThere) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : real(parent).resolve(absolute.getFileName()).normalize();
    }
  }
}
