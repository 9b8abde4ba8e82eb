package org.schedwright.model.internal.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.InputException;
import org.schedwright.model.study.StudyPackage;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Looks a study over before EMF sees it. EMF follows references to other documents and loads
 * unknown namespaces from their URLs, so only a self-contained document may pass.
 */
@NonNullByDefault({})
final class StudyScreen extends DefaultHandler {
  private static final Set<String> NAMESPACES =
      Set.of(
          StudyPackage.eNS_URI,
          "http://www.omg.org/XMI",
          "http://www.w3.org/2001/XMLSchema-instance");
  private static final Set<String> OUTWARD =
      Set.of("href", "schemaLocation", "noNamespaceSchemaLocation");

  private final String name;
  private final Set<String> namespaces = new TreeSet<>();
  private boolean rootSeen;

  private StudyScreen(String name) {
    this.name = name;
  }

  static void check(byte[] bytes, String name) throws IOException {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.newSAXParser().parse(new ByteArrayInputStream(bytes), new StudyScreen(name));
    } catch (SAXException | ParserConfigurationException e) {
      throw new InputException(name + " is not a study, or is damaged: " + e.getMessage(), e);
    }
  }

  @Override
  public void startPrefixMapping(String prefix, String uri) {
    namespaces.add(uri);
  }

  @Override
  public void startElement(String uri, String element, String qualified, Attributes attributes) {
    if (!rootSeen) {
      rootSeen = true;
      checkRoot(uri, element, attributes.getValue("formatVersion"));
    }
    boolean outward = !NAMESPACES.containsAll(namespaces);
    for (int i = 0; i < attributes.getLength(); i++) {
      outward |=
          OUTWARD.contains(attributes.getLocalName(i))
              || isReference(attributes.getLocalName(i))
                  && attributes.getValue(i).matches("(?s).*[#:].*");
    }
    if (outward) {
      throw new InputException(name + " refers to another document, which a study may not do.");
    }
  }

  private static boolean isReference(String attribute) {
    return StudyPackage.eINSTANCE.getEClassifiers().stream()
        .anyMatch(
            type ->
                type instanceof EClass owner
                    && owner.getEStructuralFeature(attribute) instanceof EReference);
  }

  private void checkRoot(String uri, String element, String version) {
    if (!uri.equals(StudyPackage.eNS_URI) || !element.equals("Study")) {
      throw new InputException(name + " is not a Schedwright study.");
    }
    if (version == null || !version.matches("[1-9]\\d{0,8}")) {
      throw new InputException(name + " is damaged: it states no format version.");
    }
    if (Integer.parseInt(version) > StudyFiles.FORMAT_VERSION) {
      throw new InputException(
          name
              + " has format version "
              + version
              + ", and this Schedwright reads up to version "
              + StudyFiles.FORMAT_VERSION
              + ". Open it with a newer Schedwright.");
    }
  }
}
