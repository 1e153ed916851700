package dev.berth.load;

import dev.berth.access.Sender;
import dev.berth.load.body.Upload;
import dev.berth.table.TableName;
import dev.berth.wire.BatchOptions;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Options;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A request to load several tables as one, without its body.
 *
 * @param isForm whether the parts of the body name their tables; if not, it is a zip or a workbook
 * @param authorize throws unless the sender may load a table with these options
 */
public record BatchRequest(
    BatchOptions options,
    Sender sender,
    boolean isForm,
    Upload.Declared body,
    @Nullable IdempotencyKey key,
    BiConsumer<TableName, Options> authorize) {}
