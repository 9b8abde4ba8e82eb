package org.schedwright.model.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.Durations;

class SettingTest {
  private static final Setting<Integer> DEPTH = Setting.integer("depth", "Depth", 1, 1, 10);

  @Test
  void equalValuesHaveOneSpelling() {
    assertThat(DEPTH.normalise(" 2.0 ")).isEqualTo("2");
    assertThat(Setting.duration("d", "D", 0, 0, Durations.DAY).normalise("5400"))
        .isEqualTo("1 h 30 min");
    assertThat(Setting.flag("f", "F", false).normalise("Yes")).isEqualTo("true");
    assertThat(Setting.choice("c", "C", List.of("queue", "shortest")).normalise("SHORTEST"))
        .isEqualTo("shortest");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "11 | It takes 1 to 10",
        "1.5 | not a whole number",
        "NaN | not a number",
        "1,000 | not a number"
      })
  void anErrorNamesTheSettingAndTheCause(String text, String cause) {
    assertThatThrownBy(() -> DEPTH.parse(text))
        .hasMessageStartingWith("Depth: ")
        .hasMessageContaining(cause);
  }

  @Test
  void settingsFallBackOnDefaultsAndRefuseUndeclaredKeys() {
    Plugin plugin = new AbstractPlugin("step", "Step", "", DEPTH) {};
    assertThat(new Settings(plugin, Map.of()).get(DEPTH)).isEqualTo(1);
    assertThatThrownBy(() -> new Settings(plugin, Map.of("width", "2")))
        .hasMessage("\"step\" has no setting \"width\".");
  }
}
