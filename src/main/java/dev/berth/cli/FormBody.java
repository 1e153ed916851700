package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The files of a batch as a form. Only pipes are held open, so there may be thousands. */
final class FormBody implements UploadBody {
  /**
   * One file.
   *
   * @param kept the copy of a pipe; null for a file that can be opened again
   */
  private record Attachment(
      LocalFile input, String head, long length, @Nullable InputContent kept) {}

  private final String boundary = "berth-" + UUID.randomUUID();
  private final byte[] end = ("\r\n--" + boundary + "--\r\n").getBytes(UTF_8);
  private final List<Attachment> attachments = new ArrayList<>();
  private final AtomicLong done = new AtomicLong();
  private volatile @Nullable InputContent current;
  private volatile @Nullable Failure failure;

  void add(String table, LocalFile input, InputStream stdin) {
    String head =
        "%s--%s\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"%s\"\r\nContent-Type: %s\r\n\r\n"
            .formatted(
                attachments.isEmpty() ? "" : "\r\n",
                boundary,
                quoted(table),
                quoted(input.nameInBatch()),
                input.mediaType());
    InputContent content = InputContent.of(input, stdin);
    boolean reopens = !input.isStandardInput() && Files.isRegularFile(input.path());
    attachments.add(new Attachment(input, head, content.length(), reopens ? null : content));
    if (reopens) {
      content.close();
    }
  }

  String contentType() {
    return "multipart/form-data; boundary=" + boundary;
  }

  @Override
  public long length() {
    return attachments.stream()
            .mapToLong(file -> file.head().getBytes(UTF_8).length + file.length())
            .sum()
        + end.length;
  }

  @Override
  public long sent() {
    InputContent open = current;
    return done.get() + (open == null ? 0 : open.sent());
  }

  @Override
  public void rewind() {
    done.set(0);
  }

  @Override
  public void writeTo(WritableByteChannel channel) throws IOException {
    for (Attachment file : attachments) {
      write(file.head().getBytes(UTF_8), channel);
      try (InputContent opened =
          file.kept() == null
              ? InputContent.of(file.input(), InputStream.nullInputStream())
              : null) {
        write(file, Objects.requireNonNullElse(opened, file.kept()), channel);
      } catch (Failure unsendable) {
        failure = unsendable.about(file.input().toString());
        throw new IOException(unsendable);
      }
    }
    write(end, channel);
  }

  @Override
  public void checkUnchanged() {
    Failure unsendable = failure;
    if (unsendable != null) {
      throw unsendable;
    }
  }

  @Override
  public void close() {
    attachments.stream()
        .map(Attachment::kept)
        .filter(Objects::nonNull)
        .forEach(InputContent::close);
  }

  private void write(Attachment file, InputContent content, WritableByteChannel channel)
      throws IOException {
    if (content.length() != file.length()) {
      throw InputContent.changed();
    }
    content.rewind();
    current = content;
    try {
      content.writeTo(channel);
    } finally {
      current = null;
      content.checkUnchanged();
    }
    done.addAndGet(file.length());
  }

  private void write(byte[] bytes, WritableByteChannel channel) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
      channel.write(rest);
    }
    done.addAndGet(bytes.length);
  }

  /** As browsers write a name in a part's header. */
  private static String quoted(String name) {
    return name.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A").replace("\\", "%5C");
  }
}
