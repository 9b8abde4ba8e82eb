package org.schedwright.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;

class FormulaTest {
  private static final List<Field> VARIABLES =
      List.of(new Field("wait", "Wait", Unit.DURATION, ""), JobFields.CORES, JobFields.USER);

  private static double value(String formula) {
    return Formula.parse(formula, VARIABLES)
        .bind(Formula.Values.of(id -> job -> id.equals("wait") ? 7200 : 8, id -> job -> "ann"))
        .applyAsDouble(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "1 + 2 * 3; 7",
        "(1 + 2) * 3; 9",
        "2 ^ 3 ^ 2; 512",
        "-2 ^ 2; -4",
        "8 - 2 - 1; 5",
        "Wait / 30 min; 4",
        "log(exp(cores)); 8",
        "min(cores, 3) + max(1, 2); 5",
        "cores > 4 and wait <= 2 h; 1",
        "not cores > 4 or 0; 0",
        "user == 'ann' ? 10 : 20; 10",
        "if(user != \"ann\", 1, 2); 2",
        "1.5e2 % 100; 50"
      })
  void evaluates(String formula, double expected) {
    assertThat(value(formula)).isCloseTo(expected, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "wiat + 1; 0; no variable “wiat”",
        "1 + ; 3; the formula ends",
        "cores 2; 6; an operator",
        "min(1); 0; 2 arguments",
        "1 + user; 4; Text can only",
        "1 < 2 < 3; 6; Join two",
        "System.exit(1); 0; no variable",
        "exec(1); 0; no function",
        "(1; 2; “)”"
      })
  void marksTheFault(String formula, int at, String message) {
    assertThatThrownBy(() -> value(formula))
        .isInstanceOfSatisfying(
            FormulaException.class, fault -> assertThat(fault.from()).isEqualTo(at))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "-", "not ", "abs(", "1^", "1?1:", "1?"})
  void refusesWhatIsTooDeepOrTooLong(String opening) {
    assertThatThrownBy(() -> value(opening.repeat(400) + "1"))
        .hasMessageContaining("nested at most");
    assertThatThrownBy(() -> value(opening.repeat(3000))).hasMessageContaining("at most 2,000");
  }
}
