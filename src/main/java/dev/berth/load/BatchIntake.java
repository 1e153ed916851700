package dev.berth.load;

import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.input.Bundle;
import dev.berth.input.Readers;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.body.ArchiveFiles;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.Payload;
import dev.berth.load.body.SpooledFile;
import dev.berth.load.body.Upload;
import dev.berth.load.body.Uploads;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Receives a batch whole, since only its body says which tables it needs. */
public final class BatchIntake {
  private final Database database;
  private final Tables tables;
  private final Readers readers;
  private final Uploads uploads;
  private final Intake intake;

  public BatchIntake(
      Database database, Tables tables, Readers readers, Uploads uploads, Intake intake) {
    this.database = database;
    this.tables = tables;
    this.readers = readers;
    this.uploads = uploads;
    this.intake = intake;
  }

  /** The caller must close what this returns. */
  public Intake.Accepted accept(BatchRequest request, BodySource body, boolean background) {
    BatchTables batch = new BatchTables(request, tables);
    AtomicReference<@Nullable String> sha256 = new AtomicReference<>();
    Payload payload =
        receive(
            request, request.body(), request.isForm() ? admitting(body, batch) : body, sha256::set);
    List<LoadSpec> specs;
    try {
      if (!request.isForm()) {
        payload = split(request, payload, batch);
      }
      try (Session session = database.reads().open()) {
        specs = batch.toSpecs(session, payload, background);
      }
    } catch (RuntimeException | Error e) {
      payload.close();
      throw e;
    }
    return intake.accept(specs, payload, sha256.get());
  }

  private Payload receive(
      BatchRequest request, Upload.Declared declared, BodySource body, Consumer<String> hashed) {
    Payload payload = uploads.newPayload(request.sender().tokenName(), declared.length());
    try {
      uploads.open(declared, body, payload, hashed).receiveAll();
      return payload;
    } catch (RuntimeException | Error e) {
      payload.close();
      throw e;
    }
  }

  /** Makes a file of each of a workbook's sheets, or unpacks an archive into another payload. */
  private Payload split(BatchRequest request, Payload payload, BatchTables batch) {
    Bundle bundle = readers.list(payload.spool()).orElseThrow(BatchIntake::noBundle);
    if (!bundle.sheets().isEmpty()) {
      SpooledFile workbook = payload.files().get(0);
      payload.setFiles(
          bundle.sheets().stream().map(batch::addSheet).map(workbook::withTarget).toList());
      return payload;
    }
    try (ArchiveFiles members = new ArchiveFiles(bundle.files())) {
      Upload.Declared unpacked = new Upload.Declared(-1, members.size(), List.of(), false);
      Payload files = receive(request, unpacked, admitting(members, batch), unused -> {});
      payload.close();
      return files;
    }
  }

  private static BodySource admitting(BodySource files, BatchTables batch) {
    return () -> {
      BodySource.Incoming file = files.next();
      if (file != null) {
        batch.add(file.target());
      }
      return file;
    };
  }

  private static Refusal noBundle() {
    return new Refusal(
        Code.UNSUPPORTED_FORMAT,
        "A batch is a form whose parts are named for their tables, as in curl -F orders=@orders.csv, or a zip or a workbook. Send one file to /v1/tables/TABLE/loads.");
  }
}
