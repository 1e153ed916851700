package dev.berth.cli;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.security.MessageDigest;

/** An input's bytes, held open so that every attempt sends the same ones. */
final class InputContent implements UploadBody {
  private static final int SLICE = 1 << 20;
  private static final int BUFFER = 1 << 16;

  private final FileChannel file;
  private final long length;
  private volatile long sent;

  private InputContent(FileChannel file) throws IOException {
    this.file = file;
    this.length = file.size();
  }

  static InputContent of(LocalFile input, InputStream stdin) {
    try {
      if (input.isStandardInput()) {
        return spool(stdin);
      }
      if (Files.isRegularFile(input.path())) {
        return new InputContent(FileChannel.open(input.path()));
      }
      try (InputStream pipe = new FileInputStream(input.path().toFile())) {
        return spool(pipe);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** A pipe can be read only once. The copy is unlinked as it opens, so a kill leaves nothing. */
  private static InputContent spool(InputStream pipe) {
    try {
      FileChannel copy =
          FileChannel.open(Files.createTempFile("berth-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
      OutputStream out = Channels.newOutputStream(copy);
      pipe.transferTo(out);
      return new InputContent(copy);
    } catch (IOException e) {
      throw new Failure(
              Failure.Category.REFUSED,
              "Cannot keep a copy for retries (" + Failure.reason(e) + ").")
          .advise("Set TMPDIR to a directory with room for it.");
    }
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public long sent() {
    return sent;
  }

  @Override
  public void rewind() {
    sent = 0;
  }

  @Override
  public void writeTo(WritableByteChannel channel) throws IOException {
    for (long position = 0; position < length; sent = position) {
      // Part of a file that is still being written must not be loaded as the whole.
      if (file.size() != length) {
        throw new IOException("The file changed");
      }
      position += file.transferTo(position, Math.min(SLICE, length - position), channel);
    }
  }

  @Override
  public void checkUnchanged() {
    try {
      if (file.size() != length) {
        throw changed();
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  byte[] digest(MessageDigest digest) {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
    try {
      file.position(0);
      while (file.read(buffer.clear()) >= 0) {
        digest.update(buffer.flip());
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return digest.digest();
  }

  static Failure changed() {
    return new Failure(
        Failure.Category.REFUSED,
        "The file changed while it was being sent. Load it once it is complete.");
  }

  private static Failure unreadable(IOException e) {
    return new Failure(Failure.Category.REFUSED, "Cannot read it (" + Failure.reason(e) + ").");
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
