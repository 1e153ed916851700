package dev.berth.input.zip;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.BulkStream;
import dev.berth.input.source.FileBytes;
import dev.berth.input.value.DisplayNames;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;

/** One file in an archive. It can be opened any number of times, without the directory. */
public final class Member {
  private static final int BUFFER_BYTES = 32 * 1024;

  // Copied, because a ZipArchiveEntry takes several times as much heap.
  private final String name;
  private final long start;
  private final long size;
  private final long checksum;
  private final int method;
  private final boolean encrypted;

  private final FileBytes archive;
  private final Bounds bounds;

  Member(ZipArchiveEntry entry, FileBytes archive, Bounds bounds) {
    name = entry.getName();
    start = entry.getDataOffset();
    size = entry.getSize();
    checksum = entry.getCrc();
    method = entry.getMethod();
    encrypted = entry.getGeneralPurposeBit().usesEncryption();
    this.archive = archive;
    this.bounds = bounds;
  }

  /** Its path in the archive. */
  public String name() {
    return name;
  }

  /** Its size once unpacked. No stream gives more. */
  public long size() {
    return size;
  }

  /** Its bytes by position, for the reader of any format. */
  public Unpacked unpack() {
    return new Unpacked(this, archive);
  }

  /** Opens its bytes. The stream checks them before it gives the last, and fails unchecked. */
  public Stream open() {
    if (encrypted) {
      throw unsupported("is encrypted", "without a password");
    }
    bounds.checkFile(size());
    InputStream packed = archive.streamFrom(start);
    if (method == ZipMethod.STORED.getCode()) {
      return new Stream(packed);
    } else if (method == ZipMethod.DEFLATED.getCode()) {
      return new Stream(inflating(packed));
    } else if (method == ZipMethod.ENHANCED_DEFLATED.getCode()) {
      // Windows packs large files in this way.
      return new Stream(new Deflate64CompressorInputStream(new BufferedInputStream(packed)));
    }
    throw unsupported("is packed by a method that Berth lacks", "with Deflate, the usual method");
  }

  private static InputStream inflating(InputStream packed) {
    return new InflaterInputStream(packed, new Inflater(true), BUFFER_BYTES) {
      @Override
      public void close() {
        inf.end();
      }
    };
  }

  private Refusal unsupported(String finding, String how) {
    return new Refusal(
        Code.UNSUPPORTED_FORMAT,
        "The file '%s' in the zip archive %s. Unpack it and send it, or pack it again %s."
            .formatted(DisplayNames.plain(name()), finding, how));
  }

  /** A member's bytes from their start. */
  public final class Stream extends BulkStream {
    private final InputStream in;
    private final CRC32 crc = new CRC32();
    private long position;

    private Stream(InputStream in) {
      this.in = in;
    }

    long position() {
      return position;
    }

    @Override
    public int fill(byte[] into, int offset, int length) {
      archive.checkCancelled();
      try {
        int count = -1;
        if (position < size()) {
          count = in.read(into, offset, (int) Math.min(length, size() - position));
          if (count < 0) {
            throw new ZipException("A member is shorter than the directory says");
          }
          crc.update(into, offset, count);
          position += count;
        }
        if (position == size() && crc.getValue() != checksum) {
          throw new ZipException("A member's CRC is wrong");
        }
        return count;
      } catch (Refusal refusal) {
        throw refusal;
      } catch (IOException | RuntimeException e) {
        throw Zip.damaged(e);
      }
    }

    @Override
    public void close() {
      try {
        in.close();
      } catch (IOException e) {
        throw Zip.damaged(e);
      }
    }
  }
}
