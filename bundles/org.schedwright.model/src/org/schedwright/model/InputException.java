package org.schedwright.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A fault in what the user gave. The message is shown as it stands, so it names the cause and the
 * cure.
 */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Explains a failed file operation, such as "read" or "write", in plain words. */
  public static InputException of(String verb, Path file, IOException cause) {
    return new InputException("Cannot " + verb + " " + file + ": " + reason(cause) + ".", cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file of that name is in the way";
    }
    String reason =
        cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
    return reason == null ? "it is damaged or cut off" : reason;
  }

  /** Any failure, in words for the user. */
  public static String explain(Throwable failure) {
    if (failure instanceof InputException) {
      return String.valueOf(failure.getMessage());
    }
    return failure instanceof OutOfMemoryError
        ? "There is not enough memory. Allow more, as in SCHEDWRIGHT_JAVA_OPTIONS=-Xmx8g."
        : "Schedwright or one of its plug-ins failed: " + failure + ".";
  }
}
