package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(SampleFiles.Type.class)
  void anyTableReadsBackEqualHoweverItsBytesArrive(SampleFiles.Type type) throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      RandomTable table = RandomTable.of(seed, seed % 20 == 0 ? 4000 : 30);
      Body body = new BytesBody(ByteBuffer.wrap(table.as(type, folder)), 1 + seed * seed * 7);

      Trial.Result result = Trial.of(body).into(table.definition()).load();

      assertThat(result.rows()).as("seed %d", seed).isEqualTo(table.rowsIn(type));
    }
  }

  @ParameterizedTest
  @EnumSource(SampleFiles.Type.class)
  void fileThatCreatedATableLoadsIntoItAgain(SampleFiles.Type type) throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      byte[] file = RandomTable.of(seed, 1 + seed).as(type, folder);
      Trial.Result created = Trial.of(file).load();

      Trial.Result again = Trial.of(file).into(created.columns()).load();

      assertThat(again.rows()).as("seed %d", seed).isEqualTo(created.rows());
    }
  }

  @ParameterizedTest
  @EnumSource(SampleFiles.Type.class)
  void damagedFileLoadsOrIsRefusedAndNothingElse(SampleFiles.Type type) throws IOException {
    int refused = 0;
    for (int seed = 0; seed < 20; seed++) {
      RandomTable table = RandomTable.of(seed, 12);
      byte[] sound = table.as(type, folder);
      boolean isText = type != SampleFiles.Type.PARQUET && type != SampleFiles.Type.XLSX;
      byte[] file = seed % 5 == 4 && isText ? SampleCodecs.gzip(sound) : sound;
      Random random = new Random(seed);
      for (int i = 0; i < 60; i++) {
        Trial trial = Trial.of(Mutations.of(file, random)).with(i % 3 == 0 ? "max_rejects=9" : "");
        refused += Mutations.isRefused(i % 2 == 0 ? trial : trial.into(table.definition())) ? 1 : 0;
      }
    }
    assertThat(refused).isGreaterThan(300);
  }
}
