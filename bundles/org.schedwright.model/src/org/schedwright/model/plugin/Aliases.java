package org.schedwright.model.plugin;

import java.util.List;
import org.schedwright.model.table.Field;

/**
 * What stands for each name while a study is disguised. One name gets one alias, in the logs and
 * the settings alike. Plug-ins do not implement it.
 */
public interface Aliases {
  /** For a value as this column of a log has it, such as a user's name or a list of hosts. */
  String of(Field column, String value);

  /**
   * For a name that may be from any of these columns: its alias in each that has it, or else a new
   * one.
   */
  List<String> among(List<Field> columns, String name);

  /**
   * For a text of any origin. It keeps numbers and the product's own words, and replaces every
   * other word.
   */
  String words(String text);

  /**
   * For a text that the product wrote from the log. Only the log's and the platform's names are
   * replaced.
   */
  String knownNames(String text);

  /** A plug-in's settings, each as it has declared. */
  PluginConfig settings(PluginConfig config);

  /**
   * Keeps the disguised content of a file that a setting names, and returns the path for that
   * setting.
   */
  String file(String extension, String content);

  /** The installed plug-ins, for reading such a file. */
  Plugins plugins();
}
