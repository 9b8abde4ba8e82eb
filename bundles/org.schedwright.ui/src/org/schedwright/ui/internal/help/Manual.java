package org.schedwright.ui.internal.help;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.schedwright.model.InputException;

/**
 * The manual's pages, which the build copies into this bundle. An address is a page's path from the
 * README's folder, perhaps with "#" and a heading.
 */
final class Manual {
  static final String FRONT = "README.md";
  private static final String VIEWS = "docs/workbench.md";
  private static final String QUESTIONS = "docs/questions.md";
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  /** A page or a heading. */
  record Entry(String title, String address) {}

  private Manual() {}

  static byte[] bytes(String path) {
    try (InputStream in = Manual.class.getResourceAsStream("/manual/" + path)) {
      if (in == null) {
        throw new InputException("The manual has no page " + path + ".");
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String pageOf(String address) {
    return address.split("#")[0];
  }

  static Node read(String address) {
    return PARSER.parse(new String(bytes(pageOf(address)), StandardCharsets.UTF_8));
  }

  /** Where a link on a page leads. */
  static String resolve(String from, String link) {
    return URI.create(pageOf(from)).resolve(link).toString();
  }

  static Stream<Node> children(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  private static Stream<Node> descendants(Node parent) {
    return children(parent).flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
  }

  private static <T> Stream<T> within(Node parent, Class<T> type) {
    return descendants(parent).filter(type::isInstance).map(type::cast);
  }

  /** A node's own text, without that of its children. */
  static String literal(Node node) {
    if (node instanceof Text text) {
      return text.getLiteral();
    } else if (node instanceof Code code) {
      return code.getLiteral();
    } else if (node instanceof FencedCodeBlock block) {
      return block.getLiteral();
    }
    return node instanceof SoftLineBreak ? " " : "";
  }

  static String text(Node node) {
    return descendants(node).map(Manual::literal).collect(Collectors.joining());
  }

  /** As code hosts spell it, so that one link serves both. */
  static String anchor(Node heading) {
    return text(heading).toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  /** The README, and the pages in its table of contents. */
  static List<Entry> pages() {
    Stream<Entry> listed =
        within(read(FRONT), TableRow.class)
            .flatMap(row -> within(row.getFirstChild(), Link.class))
            .map(link -> new Entry(text(link), link.getDestination()));
    return Stream.concat(Stream.of(new Entry("Schedwright", FRONT)), listed).toList();
  }

  /** Those of every page that have all the words in them or in their text. */
  static List<Entry> sections(List<String> words) {
    List<Entry> found = new ArrayList<>();
    for (Entry page : pages()) {
      Map<Entry, String> texts = new LinkedHashMap<>();
      Entry section = page;
      for (Node block : children(read(page.address())).toList()) {
        if (block instanceof Heading heading && heading.getLevel() > 1) {
          section =
              new Entry(page.title() + " › " + text(block), page.address() + "#" + anchor(block));
        }
        texts.merge(section, " " + literal(block) + text(block), String::concat);
      }
      texts.forEach(
          (entry, text) -> {
            if (words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains)) {
              found.add(entry);
            }
          });
    }
    return found;
  }

  /** Where the view's row in the table of views leads. */
  static String ofView(String label) {
    return ofRow(VIEWS, cell -> text(cell).equals(label)).orElse(VIEWS + "#views");
  }

  /** Where the question's row in the tables of questions leads. */
  static String ofQuestion(String id) {
    return ofRow(QUESTIONS, cell -> text(cell).equals(id)).orElse(QUESTIONS);
  }

  private static Optional<String> ofRow(String page, Predicate<Node> firstCell) {
    return within(read(page), TableRow.class)
        .filter(row -> firstCell.test(row.getFirstChild()))
        .flatMap(row -> within(row, Link.class))
        .findFirst()
        .map(link -> resolve(page, link.getDestination()));
  }
}
