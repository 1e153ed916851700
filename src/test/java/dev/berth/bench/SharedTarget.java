package dev.berth.bench;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** A target for several rows together. */
record SharedTarget(
    String description, List<String> names, ToDoubleFunction<DoubleStream> summary, Target target) {

  static double best(DoubleStream speeds) {
    return speeds.max().orElseThrow();
  }

  static double geometricMean(DoubleStream speeds) {
    return Math.exp(speeds.map(Math::log).average().orElseThrow());
  }

  double speed(Map<String, Double> speeds) {
    return summary.applyAsDouble(names.stream().mapToDouble(speeds::get));
  }
}
