package dev.berth.node.settings;

import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** A config source of fixed values, which win over those of every other source. */
public record Overrides(Map<String, String> values) implements ConfigSource {
  @Override
  public Set<String> getPropertyNames() {
    return values.keySet();
  }

  @Override
  public @Nullable String getValue(String name) {
    return values.get(name);
  }

  @Override
  public int getOrdinal() {
    return Integer.MAX_VALUE;
  }

  @Override
  public String getName() {
    return "Berth's overrides";
  }
}
