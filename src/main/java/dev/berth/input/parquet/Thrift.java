package dev.berth.input.parquet;

import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads Parquet's metadata structures, none of whose parts may claim more bytes than are there. */
final class Thrift {
  private static final int MAX_DEPTH = 64;

  static {
    // Thrift skips fields that it does not know by recursion, and by default to any depth.
    TProtocolUtil.setMaxSkipDepth(MAX_DEPTH);
  }

  private Thrift() {}

  static <T extends TBase<?, ?>> T read(T structure, InputStream in, int maxBytes)
      throws IOException {
    try {
      TConfiguration limits = TConfiguration.custom().setMaxMessageSize(maxBytes).build();
      structure.read(new TCompactProtocol(new TIOStreamTransport(limits, in), maxBytes, maxBytes));
      return structure;
    } catch (TException e) {
      throw new IOException("Unreadable " + structure.getClass().getSimpleName(), e);
    }
  }
}
