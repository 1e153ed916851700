package dev.berth.cli;

import dev.berth.cli.http.RequestBody;

/** A request's body that can be sent again, and that says how far it has come. */
interface UploadBody extends RequestBody, AutoCloseable {

  /** How much the latest attempt has sent. */
  long sent();

  /** Starts the count of a new attempt. */
  void rewind();

  /** After a failed attempt: throws if the cause is that a file has changed or cannot be read. */
  void checkUnchanged();

  @Override
  void close();
}
