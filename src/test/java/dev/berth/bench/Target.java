package dev.berth.bench;

import java.util.Locale;

/** What is asked of a row. A speed is the peer's time over Berth's. */
sealed interface Target {

  String text();

  String verdict(double speed);

  default String ratio(double speed) {
    return times(speed);
  }

  /** At least so many times as fast as the peer. */
  record Speed(double least) implements Target {
    @Override
    public String text() {
      return least + "x";
    }

    @Override
    public String verdict(double speed) {
      return metIf(speed >= least);
    }
  }

  /** At most so many times as long as a peer that does less. */
  record Time(int most) implements Target {
    @Override
    public String text() {
      return "within " + most + "x";
    }

    @Override
    public String verdict(double speed) {
      return metIf(1 / speed <= most);
    }

    @Override
    public String ratio(double speed) {
      return times(1 / speed) + " the time";
    }
  }

  /** A condition without which the contest's check fails, so that there is no speed to judge. */
  record Checked(String text) implements Target {
    @Override
    public String verdict(double speed) {
      return metIf(true);
    }
  }

  /** Timed to show a gap, or for a target that several rows share. */
  record None() implements Target {
    @Override
    public String text() {
      return "";
    }

    @Override
    public String verdict(double speed) {
      return "";
    }
  }

  private static String metIf(boolean met) {
    return met ? "met" : "missed";
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }
}
