package dev.berth.input.xlsx;

import dev.berth.input.source.SharedMemory;
import dev.berth.input.value.DisplayNames;
import dev.berth.input.zip.Member;
import dev.berth.input.zip.Zip;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files in a workbook's zip, and the relationships by which one leads to another. */
final class Parts {
  /**
   * One part's link to another.
   *
   * @param type the last word of its URI, which strict workbooks share with the others
   */
  record Link(String id, String type, String target) {}

  private final Map<String, Member> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final SharedMemory.Claim claim;

  Parts(Zip zip, SharedMemory.Claim claim) {
    this.claim = claim;
    zip.members().forEach(member -> members.put(resolve("", member.name()), member));
  }

  /** The links from a part, or from the package itself if the name is empty. */
  List<Link> linksOf(String part) {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    List<Link> links = new ArrayList<>();
    try (Xml xml = open(get(folder + "_rels/" + part.substring(folder.length()) + ".rels"))) {
      xml.root();
      while (xml.nextChild(1, "Relationship")) {
        String type = xml.attribute("Type");
        links.add(
            new Link(
                xml.attribute("Id"),
                type.substring(type.lastIndexOf('/') + 1),
                resolve(folder, xml.attribute("Target"))));
      }
      xml.finish();
    }
    return links;
  }

  /** The part to which the first link of a type leads. Some writers link to parts they omit. */
  @Nullable Member first(List<Link> links, String type) {
    return links.stream()
        .filter(link -> link.type().equals(type))
        .findFirst()
        .map(link -> members.get(link.target()))
        .orElse(null);
  }

  Member get(String name) {
    Member member = members.get(name);
    if (member == null) {
      throw missing(name);
    }
    return member;
  }

  static Refusal missing(String name) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The workbook lacks its part '%s'. Open it in Excel, save it and send it again."
            .formatted(DisplayNames.plain(name)));
  }

  Xml open(Member part) {
    return new Xml(part, claim);
  }

  private static String resolve(String folder, String target) {
    String path = target.replace('\\', '/');
    Deque<String> steps = new ArrayDeque<>();
    for (String step : (path.startsWith("/") ? path : folder + path).split("/", -1)) {
      if (step.equals("..")) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    return String.join("/", steps);
  }
}
