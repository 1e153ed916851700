package dev.berth.input.json;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import java.util.List;

/** Objects one after another, or in one array. Every key of any of them is a heading. */
public final class JsonSource implements Source {
  private final Text text;
  private final Bounds bounds;
  private final Keys keys = new Keys();
  private final boolean empty;

  public JsonSource(Text text, Bounds bounds) {
    this.text = text;
    this.bounds = bounds;
    this.empty = text.head().isBlank();
  }

  @Override
  public List<String> headings() {
    return keys.names();
  }

  @Override
  public Records records() {
    return new JsonRecords(text, keys, bounds);
  }

  @Override
  public boolean mayGainHeadings() {
    return true;
  }

  @Override
  public boolean isEmpty() {
    return empty && keys.size() == 0;
  }
}
