package dev.berth.load.body;

/** A load cannot go on until more of its body has arrived, and should give its table back. */
public final class UploadStalled extends RuntimeException {
  UploadStalled() {
    super(null, null, false, false);
  }
}
