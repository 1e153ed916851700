package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** A zip archive in the making. It is written as a stream, and so with data descriptors. */
public final class SampleZip {
  private final Map<String, byte[]> members = new LinkedHashMap<>();

  public SampleZip with(String name, String text) {
    return with(name, text.getBytes(UTF_8));
  }

  public SampleZip with(String name, byte[] bytes) {
    members.put(name, bytes);
    return this;
  }

  public SampleZip without(String name) {
    members.remove(name);
    return this;
  }

  public byte[] bytes() {
    return bytes(out -> {});
  }

  byte[] bytes(Consumer<ZipArchiveOutputStream> settings) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(file)) {
      settings.accept(out);
      for (Map.Entry<String, byte[]> member : members.entrySet()) {
        ZipArchiveEntry entry = new ZipArchiveEntry(member.getKey());
        entry.setTime(1_700_000_000_000L);
        out.putArchiveEntry(entry);
        out.write(member.getValue());
        out.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }
}
