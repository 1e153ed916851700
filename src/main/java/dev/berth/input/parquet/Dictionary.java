package dev.berth.input.parquet;

import java.io.IOException;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.schema.PrimitiveType;

/** The distinct values of a column in one row group, to which its pages refer by number. */
final class Dictionary {
  private final PlainValues entries;
  private final int size;

  /** Where each entry starts; empty where they have one width. */
  private final int[] offsets;

  Dictionary(PrimitiveType type, byte[] page, int size) throws Damage {
    this.entries = new PlainValues(type, page, 0);
    this.size = size;
    this.offsets = new int[entries.hasFixedWidth() ? 0 : size];
    for (int i = 0; i < size; i++) {
      if (i < offsets.length) {
        offsets[i] = entries.end;
      }
      entries.next();
    }
  }

  Values lookUp(RunLengthBitPackingHybridDecoder numbers) {
    Values values =
        new Values() {
          @Override
          void next() throws IOException {
            int number = numbers.readInt();
            Damage.unless(number >= 0 && number < size, "refers to a value that it lacks");
            entries.readAt(entries.hasFixedWidth() ? number * entries.width() : offsets[number]);
            bits = entries.bits;
            start = entries.start;
            end = entries.end;
          }
        };
    values.bytes = entries.bytes;
    return values;
  }
}
