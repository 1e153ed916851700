package dev.berth.load.body;

import static java.util.stream.Collectors.groupingBy;

import dev.berth.input.Body;
import dev.berth.input.NamedBody;
import dev.berth.input.source.Scratch;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The files of one request, one after another in a single spool, so that any number of them takes
 * one file descriptor. The first can be read while it arrives, until a second one follows.
 */
public final class Payload implements AutoCloseable {
  private final Spool spool;
  private final long declaredLength;
  private final Runnable onClose;
  private volatile @Nullable String firstName;
  private volatile int begun;
  private volatile List<SpooledFile> files = List.of();
  private volatile Map<String, List<SpooledFile>> byTarget = Map.of();

  /** {@code declaredLength} is negative if unknown. A form's files are a little smaller. */
  Payload(Spool spool, long declaredLength, Consumer<Payload> onClose) {
    this.spool = spool;
    this.declaredLength = declaredLength;
    this.onClose = () -> onClose.accept(this);
  }

  public Spool spool() {
    return spool;
  }

  public long declaredLength() {
    return declaredLength;
  }

  /** Empty until the whole body has arrived. */
  public List<SpooledFile> files() {
    return files;
  }

  public void setFiles(List<SpooledFile> all) {
    byTarget = all.stream().collect(groupingBy(SpooledFile::target));
    files = List.copyOf(all);
  }

  /** The files of one target, or with null all of them. */
  public List<NamedBody> open(@Nullable String target) {
    if (files.isEmpty()) {
      return List.of(new NamedBody(firstName, null, new ArrivingFile()));
    }
    return filesOf(target).stream()
        .map(
            file ->
                new NamedBody(
                    file.name(),
                    file.contentType(),
                    new Slice(spool, file.offset(), file.length())))
        .toList();
  }

  /** Their size, or what is known of it so far. */
  public long bytes(@Nullable String target) {
    return files.isEmpty()
        ? Math.max(declaredLength, spool.written())
        : filesOf(target).stream().mapToLong(SpooledFile::length).sum();
  }

  /** The name of their only one, if it has a name. */
  public @Nullable String soleName(@Nullable String target) {
    if (files.isEmpty()) {
      return begun == 1 && target == null ? firstName : null;
    }
    return filesOf(target).size() == 1 ? filesOf(target).get(0).name() : null;
  }

  @Override
  public void close() {
    onClose.run();
  }

  /** Before the first byte of a file is written. Returns how many there are with it. */
  synchronized int begin(@Nullable String name) {
    firstName = begun == 0 ? name : firstName;
    begun = begun + 1;
    return begun;
  }

  private List<SpooledFile> filesOf(@Nullable String target) {
    return target == null ? files : byTarget.getOrDefault(target, List.of());
  }

  /** The first file, whose end is not known yet. */
  private final class ArrivingFile implements Body {
    @Override
    public int read(long position, byte[] into, int offset, int length) {
      int count = spool.read(position, into, offset, length);
      checkAlone();
      return count;
    }

    @Override
    public long size() {
      long size = spool.size();
      checkAlone();
      return size;
    }

    @Override
    public void checkCancelled() {
      spool.checkCancelled();
    }

    @Override
    public Scratch newScratch() {
      return spool.newScratch();
    }

    /** Several files are planned together, so their load starts again once all have arrived. */
    private void checkAlone() {
      if (begun > 1) {
        throw new UploadStalled();
      }
    }
  }
}
