package dev.berth.load.body;

/** A load has waited too long for more of its body, and should give its table back. */
public final class UploadStalled extends RuntimeException {
  UploadStalled() {
    super(null, null, false, false);
  }
}
