package dev.berth.load.body;

import dev.berth.input.zip.Member;
import dev.berth.wire.Code;
import dev.berth.wire.FileName;
import dev.berth.wire.Refusal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of a zip archive in the order of their paths, each for the table that it names. */
public final class ArchiveFiles implements BodySource, AutoCloseable {
  private final List<Member> members;
  private int next;
  private Member.@Nullable Stream open;

  /** Refuses an archive with anything in it that would otherwise be left out unseen. */
  public ArchiveFiles(List<Member> files) {
    members = files.stream().sorted(Comparator.comparing(Member::name)).toList();
    if (members.isEmpty()) {
      throw new Refusal(Code.MALFORMED_INPUT, "The zip archive or workbook holds nothing to load.");
    }
    for (Member member : members) {
      if (!nameOf(member).isData() || tableOf(member).isEmpty()) {
        throw new Refusal(
            Code.UNSUPPORTED_FORMAT,
            "The zip archive holds '%s', which is not named like a table's file, such as orders.csv. Rename it, or leave it out."
                .formatted(BodySource.shown(member.name())));
      }
    }
  }

  /** What they take once unpacked. */
  public long size() {
    return (long) members.stream().mapToDouble(Member::size).sum();
  }

  @Override
  public @Nullable Incoming next() {
    close();
    if (next == members.size()) {
      return null;
    }
    Member member = members.get(next++);
    open = member.open();
    return new Incoming(tableOf(member), BodySource.shown(member.name()), null, open);
  }

  @Override
  public void close() {
    if (open != null) {
      open.close();
      open = null;
    }
  }

  private static String tableOf(Member member) {
    String[] path = path(member);
    return nameOf(member).tableIn(path.length > 1 ? path[path.length - 2] : "");
  }

  private static FileName nameOf(Member member) {
    String[] path = path(member);
    return new FileName(path[path.length - 1]);
  }

  private static String[] path(Member member) {
    return member.name().split("[/\\\\]", -1);
  }
}
