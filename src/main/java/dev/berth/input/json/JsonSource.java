package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonPointer;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import dev.berth.input.value.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Objects one after another, in one array, or in a list inside a document. Every key of any of them
 * is a heading.
 */
public final class JsonSource implements Source {
  private final Text text;
  private final boolean flatten;
  private final Target target;
  private final Bounds bounds;
  private final Keys keys = new Keys();
  private final boolean empty;
  private final List<String> notes = new ArrayList<>();
  private final Lists.@Nullable ListLocation inside;

  public JsonSource(Text text, JsonOptions options, Target target, Bounds bounds) {
    this.text = text;
    this.flatten = options.flatten();
    this.target = target;
    this.bounds = bounds;
    this.empty = text.head().isBlank();
    if (options.records() != null) {
      inside =
          new Lists.ListLocation(
              JsonPointer.compile(options.records()), true, (document, list) -> {});
    } else {
      inside = options.ndjson() ? null : findList();
    }
  }

  @Override
  public List<String> headings() {
    return keys.headings();
  }

  @Override
  public Records records() {
    return new JsonRecords(
        text, inside, keys, heading -> flatten && !target.takesJson(heading), bounds);
  }

  @Override
  public boolean mayGainHeadings() {
    return true;
  }

  @Override
  public boolean isEmpty() {
    return empty && keys.size() == 0;
  }

  /** A null that came before its key's first object, or where the table expects an object. */
  @Override
  public boolean isPlaceholder(int field) {
    Key key = keys.ofField(field);
    return key.flattens || (flatten && target.isFlattened(key.heading, List.of()));
  }

  @Override
  public Optional<String> advice() {
    return IntStream.range(0, flatten ? 0 : keys.width())
        .mapToObj(keys::ofField)
        .filter(key -> key.heldObject && target.isFlattened(key.heading, headings()))
        .findFirst()
        .map(
            key ->
                "The table seems to have columns for the keys inside %s. Set flatten=true to fill them."
                    .formatted(Cell.show(key.heading)));
  }

  @Override
  public List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    advice().ifPresent(all::add);
    return all;
  }

  private Lists.@Nullable ListLocation findList() {
    LoneObject lone = new LoneObject(target, flatten, bounds);
    LoneObject.Finding finding = lone.examine(text);
    if (finding instanceof LoneObject.Wrapped wrapped) {
      OutlineNode list = wrapped.list();
      notes.add(
          "Read the rows from the list at %s, and left out the rest of the document."
              .formatted(Flaws.shown(list.pointer())));
      return new Lists.ListLocation(
          list.pointer(),
          false,
          wrapped.certain()
              ? (document, found) -> {}
              : (document, found) -> lone.confirm(document, found, list));
    }
    if (finding instanceof LoneObject.ObjectRows rows && rows.pages() != null) {
      notes.add(
          "Read each object as one row. If they are pages of rows, set %s."
              .formatted(Flaws.option(rows.pages())));
    }
    return null;
  }
}
