package dev.berth.input.xlsx;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.PROCESSING_INSTRUCTION;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.berth.input.source.BulkStream;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.value.DisplayNames;
import dev.berth.input.zip.Member;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.BufferedInputStream;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one part of a workbook. Names are matched without their namespace, which differs in
 * strict files. The parser has no limits of its own, so everything that it holds is limited here.
 */
final class Xml implements AutoCloseable {
  /** The longest tag or text. Excel's longest cell, with every character escaped, is a quarter. */
  static final int LONGEST_TOKEN = 1 << 20;

  /** The most heap that the parser takes for a byte of a token. */
  private static final int GROWTH = 16;

  private static final int BUFFER_BYTES = 32 * 1024;
  private static final int DEEPEST = 100;

  /** What a kept string is taken to cost, beside its characters. */
  private static final int STRING_BYTES = 64;

  private static final int MOST_NAME_BYTES = 64 * 1024;
  private static final int MOST_KEPT_BYTES = 16 << 20;

  private final String part;
  private final Member.Stream bytes;
  private final SharedMemory.Claim claim;
  private final Set<String> names = new HashSet<>();

  /** Some of {@link #names} by their hash, which spares most tags a look-up. */
  private final String[] recentNames = new String[256];

  private @Nullable XMLStreamReader2 parser;
  private int depth;
  private int tokenBytes;
  private int nameBytes;
  private int keptBytes;

  Xml(Member member, SharedMemory.Claim claim) {
    this.part = member.name();
    this.bytes = member.open();
    this.claim = claim;
  }

  /** How deep the current element lies. The root is at 1. */
  int depth() {
    return depth;
  }

  /** Moves to the next child of the element at a depth, or to that element's end. */
  boolean nextChild(int parent) {
    while (true) {
      int event = next();
      if (depth < parent) {
        return false;
      }
      if (event == START_ELEMENT && depth == parent + 1) {
        return true;
      }
    }
  }

  /** Moves to the next child that has a name. */
  boolean nextChild(int parent, String name) {
    while (nextChild(parent)) {
      if (name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the root element, and returns its name. */
  String root() {
    nextChild(0);
    return name();
  }

  String name() {
    return parser().getLocalName();
  }

  /** An attribute for the caller to keep; empty if there is none. */
  String attribute(String name) {
    String value = "";
    for (int i = 0; i < attributeCount(); i++) {
      if (attributeName(i).equals(name)) {
        value = parser().getAttributeValue(i);
      }
    }
    keptBytes += STRING_BYTES + 2 * value.length();
    limit(keptBytes <= MOST_KEPT_BYTES, "too many sheets or styles");
    claim.cover(keptBytes);
    return value;
  }

  int attributeCount() {
    return parser().getAttributeCount();
  }

  String attributeName(int index) {
    return parser().getAttributeLocalName(index);
  }

  /** Hands an attribute's characters to a decoder, without making a string of them. */
  void decodeAttribute(int index, TypedValueDecoder decoder) {
    try {
      parser().getAttributeAs(index, decoder);
    } catch (XMLStreamException e) {
      throw damaged(e);
    }
  }

  /** Appends the current element's text, and moves to its end. */
  void readText(Chars into) {
    for (int element = depth; depth >= element; ) {
      int event = next();
      if (event == CHARACTERS || event == CDATA) {
        XMLStreamReader2 text = parser();
        limit(into.length() + text.getTextLength() <= LONGEST_TOKEN, "too long a cell");
        claim.cover((long) GROWTH * into.length());
        into.append(text.getTextCharacters(), text.getTextStart(), text.getTextLength());
      }
    }
  }

  /** Appends a string that may come in formatted runs. Its phonetic hints are no part of it. */
  void readRuns(Chars into) {
    for (int string = depth; nextChild(string); ) {
      if (name().equals("t")) {
        readText(into);
      } else if (name().equals("r")) {
        readRuns(into);
      }
    }
  }

  /** Unpacks the rest, since only the whole part can be checked against its CRC. */
  void finish() {
    byte[] rest = new byte[BUFFER_BYTES];
    while (bytes.fill(rest, 0, rest.length) >= 0) {}
  }

  Refusal damaged(@Nullable Exception cause) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The workbook is damaged in its part '%s'. Open it in Excel, save it and send it again."
            .formatted(DisplayNames.plain(part)),
        cause);
  }

  @Override
  public void close() {
    bytes.close();
  }

  private int next() {
    tokenBytes = 0;
    int event;
    try {
      event = parser().next();
    } catch (Refusal refusal) {
      throw refusal;
    } catch (XMLStreamException | RuntimeException e) {
      throw damaged(e);
    }
    if (event == START_ELEMENT) {
      limit(++depth <= DEEPEST, "XML nested too deep");
      countNames();
    } else if (event == END_ELEMENT) {
      depth--;
    } else if (event == PROCESSING_INSTRUCTION) {
      countName(parser().getPITarget(), STRING_BYTES);
    } else if (event == DTD) {
      // The format forbids it, and its entities could stand for anything.
      throw damaged(null);
    }
    return event;
  }

  /** The parser keeps every name that it has met, once for each prefix. */
  private void countNames() {
    XMLStreamReader2 tag = parser();
    countName(tag.getLocalName(), STRING_BYTES);
    for (int i = tag.getAttributeCount() - 1; i >= 0; i--) {
      countName(tag.getAttributeLocalName(i), STRING_BYTES);
    }
    for (int i = tag.getNamespaceCount() - 1; i >= 0; i--) {
      countName("xmlns:" + tag.getNamespacePrefix(i), 16 * STRING_BYTES);
      countName(String.valueOf(tag.getNamespaceURI(i)), STRING_BYTES);
    }
  }

  private void countName(String name, int cost) {
    int slot = name.hashCode() & (recentNames.length - 1);
    if (!name.equals(recentNames[slot])) {
      recentNames[slot] = name;
      nameBytes += names.add(name) ? cost + name.length() : 0;
      limit(nameBytes <= MOST_NAME_BYTES, "too many different names in its XML");
    }
  }

  /** Refuses the part unless it keeps to a limit; {@code excess} completes "It has …". */
  void limit(boolean kept, String excess) {
    if (!kept) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The workbook's part '%s' has %s. Save the sheet as CSV, and send that."
              .formatted(DisplayNames.plain(part), excess));
    }
  }

  /** Made on first use, so that the stream can be closed if making it fails. */
  private XMLStreamReader2 parser() {
    if (parser == null) {
      parser = newParser();
    }
    return parser;
  }

  private XMLStreamReader2 newParser() {
    // A factory keeps the names that its parsers have met, so none is shared.
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    BulkStream metered =
        new BulkStream() {
          @Override
          protected int fill(byte[] into, int offset, int length) {
            limit(tokenBytes <= LONGEST_TOKEN, "too long a cell or tag");
            claim.cover((long) GROWTH * tokenBytes);
            int count = bytes.fill(into, offset, length);
            tokenBytes += count;
            return count;
          }
        };
    try {
      return (XMLStreamReader2)
          factory.createXMLStreamReader(new BufferedInputStream(metered, BUFFER_BYTES));
    } catch (Refusal refusal) {
      throw refusal;
    } catch (XMLStreamException | RuntimeException e) {
      throw damaged(e);
    }
  }
}
