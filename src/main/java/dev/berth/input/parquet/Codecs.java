package dev.berth.input.parquet;

import com.github.luben.zstd.Zstd;
import dev.berth.input.source.Gunzip;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages, each to exactly the size that its header gives. */
final class Codecs {
  private static final int HADOOP_FRAME_HEADER = 2 * Integer.BYTES;

  private Codecs() {}

  static byte[] decompress(CompressionCodec codec, byte[] in, int from, int size)
      throws IOException {
    int length = in.length - from;
    if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
      Damage.unless(size == 0 || size == length, "has a page of another size than it says");
      return from == 0 && size > 0 ? in : Arrays.copyOfRange(in, from, from + size);
    }
    byte[] out = new byte[size];
    long written =
        switch (codec) {
          case SNAPPY -> new SnappyDecompressor().decompress(in, from, length, out, 0, size);
          case ZSTD -> Zstd.decompressByteArray(out, 0, size, in, from, length);
          case GZIP -> drain(new Gunzip(new ByteArrayInputStream(in, from, length)), out);
          case BROTLI ->
              drain(new BrotliInputStream(new ByteArrayInputStream(in, from, length)), out);
          case LZ4_RAW -> rawLz4(in, from, out);
          // Early versions of Arrow, and fastparquet, gave this name to a bare block.
          case LZ4 -> isFramed(in, from, size) ? hadoopLz4(in, from, out) : rawLz4(in, from, out);
          default ->
              throw new Refusal(
                  Code.UNSUPPORTED_FORMAT,
                  "The Parquet file is compressed with "
                      + codec
                      + ". Write it with Snappy or zstd.");
        };
    Damage.unless(written == size, "has a page of another size than it says");
    return out;
  }

  /**
   * The memory that {@link #decompress} takes beside the page. Only Brotli has a window of its own,
   * whose size the first bits give (RFC 7932, 9.1), and which grows by copying.
   */
  static long workingBytes(CompressionCodec codec, byte[] in, int from) {
    if (codec != CompressionCodec.BROTLI || from == in.length) {
      return 0;
    }
    int windowLog = (in[from] & 1) == 0 ? 16 : 17 + ((in[from] >> 1) & 7);
    return 3L << (windowLog - 1);
  }

  private static int drain(InputStream in, byte[] out) throws IOException {
    try (in) {
      int count = in.readNBytes(out, 0, out.length);
      return in.read() < 0 ? count : -1;
    }
  }

  private static int rawLz4(byte[] page, int from, byte[] out) {
    return new Lz4Decompressor().decompress(page, from, page.length - from, out, 0, out.length);
  }

  /** Whether the page starts with two sizes that fit it. */
  private static boolean isFramed(byte[] page, int from, int size) {
    ByteBuffer in = ByteBuffer.wrap(page, from, page.length - from);
    return in.remaining() >= HADOOP_FRAME_HEADER
        && Integer.toUnsignedLong(in.getInt()) <= size
        && Integer.toUnsignedLong(in.getInt()) <= in.remaining();
  }

  /** Blocks that each start with their two sizes. */
  private static int hadoopLz4(byte[] page, int from, byte[] out) {
    ByteBuffer in = ByteBuffer.wrap(page, from, page.length - from);
    int written = 0;
    while (in.remaining() >= HADOOP_FRAME_HEADER) {
      int size = in.getInt();
      int length = in.getInt();
      written += new Lz4Decompressor().decompress(page, in.position(), length, out, written, size);
      in.position(in.position() + length);
    }
    return written;
  }
}
