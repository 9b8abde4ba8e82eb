package org.schedwright.traces.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.internal.SiteReader;

/**
 * Tables of nodes as people keep them. Each describes four nodes of 16 cores, and two more with 4
 * GPUs each.
 */
class NodeTableTest {
  @TempDir Path folder;

  private static List<PartConfig> read(Path file) {
    return new SiteReader(Fixtures.PLUGINS).read(List.of(file), List.of()).parts();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nodes-total.csv", "nodes.csv"})
  void aTotalOrAnotherHeadingChangesNothing(String file) {
    assertThat(read(Fixtures.fault("site/" + file)))
        .hasSize(2)
        .isEqualTo(read(Fixtures.fault("site/nodes-ok.csv")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Node type;Count;CPUs;Memory (GiB);GPUs\ncpu;4;16;62,5;0\ngpu;2;16;62,5;4\n",
        "host\tcores\tmem\tgpus\nc[1-4]\t16\t64 000\t0\ng1\t16\t64 000\t4\ng2\t16\t64 000\t4\ng2\t16\t64 000\t4\n",
        "node,cores,memory_mib,gpus\nc1,16,64000,0\nc2,16,64000,0\nc3,16,64000,0\nc4,16,64000,0\ng1,16,64000,4\ng2,16,64000,4\nYhteensä,96,384000,8\n"
      })
  void countsRangesRepeatsAndSpellingsAreRead(String text) {
    assertThat(read(Fixtures.write(folder.resolve("nodes"), text)))
        .isEqualTo(read(Fixtures.fault("site/nodes-ok.csv")));
  }

  @Test
  void anAmbiguousNumberOrUnitIsRefusedByName() {
    assertThatThrownBy(() -> read(Fixtures.fault("site/nodes-points.csv")))
        .hasMessageContaining("\"64.000\" could have decimals or be in thousands");
    assertThatThrownBy(
            () -> read(Fixtures.write(folder.resolve("nodes"), "node,cores,memory\nc1,16,64\n")))
        .hasMessageContaining("memory_gib");
    assertThat(
            read(Fixtures.write(folder.resolve("nodes"), "node,cores,memory_gib\nc1,16,64\n"))
                .get(0)
                .get("memory"))
        .isEqualTo("65536");
  }

  @Test
  void aListingInUtf16IsRefusedByItsEncoding() {
    assertThatThrownBy(() -> read(Fixtures.fault("site/qos-utf16.txt")))
        .hasMessageContaining("UTF-16");
  }
}
