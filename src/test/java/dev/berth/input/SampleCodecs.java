package dev.berth.input;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses Parquet pages without Hadoop, which the library's own codecs need. */
final class SampleCodecs implements CompressionCodecFactory {

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        page.writeAllTo(bytes);
        return BytesInput.from(SampleCodecs.compress(codec, bytes.toByteArray()));
      }

      @Override
      public CompressionCodecName getCodecName() {
        return codec;
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("Samples are only written");
  }

  @Override
  public void release() {}

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(bytes);
    }
    return out.toByteArray();
  }

  private static byte[] compress(CompressionCodecName codec, byte[] bytes) throws IOException {
    return switch (codec) {
      case SNAPPY -> block(new SnappyCompressor(), bytes);
      case GZIP -> gzip(bytes);
      case ZSTD -> Zstd.compress(bytes);
      case LZ4_RAW -> block(new Lz4Compressor(), bytes);
      case LZ4 -> {
        byte[] block = block(new Lz4Compressor(), bytes);
        yield ByteBuffer.allocate(8 + block.length)
            .putInt(bytes.length)
            .putInt(block.length)
            .put(block)
            .array();
      }
      default -> bytes;
    };
  }

  private static byte[] block(Compressor compressor, byte[] bytes) {
    byte[] out = new byte[compressor.maxCompressedLength(bytes.length)];
    return Arrays.copyOf(out, compressor.compress(bytes, 0, bytes.length, out, 0, out.length));
  }
}
