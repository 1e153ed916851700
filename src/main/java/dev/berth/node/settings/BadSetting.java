package dev.berth.node.settings;

/** Why the node cannot start: one line that names the setting and never shows a secret. */
public final class BadSetting extends RuntimeException {
  public BadSetting(String message) {
    super(message, null, false, false);
  }

  /** Completes a sentence that begins with the setting's two spellings. */
  public static BadSetting of(String name, String complaint) {
    return new BadSetting(
        SettingsReader.PREFIX
            + name
            + " ("
            + SettingsReader.environmentName(name)
            + ") "
            + complaint);
  }
}
