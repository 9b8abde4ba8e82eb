package org.schedwright.ui.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.Version;
import org.schedwright.ui.internal.session.Prompts;

/** The version, and the licences of the libraries. */
final class About {
  private About() {}

  static void show(Prompts prompts) {
    try (InputStream in = About.class.getResourceAsStream("/third-party.txt")) {
      Version version = FrameworkUtil.getBundle(About.class).getVersion();
      prompts.report(
          "About Schedwright",
          "Schedwright "
              + version
              + "\nWhat-if studies of cluster and grid scheduling.\n\nIt includes these libraries, each under its own licence:",
          new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
    } catch (IOException e) {
      prompts.fail("About Schedwright", e);
    }
  }
}
