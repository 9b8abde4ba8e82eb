package org.schedwright.traces.internal;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.eclipse.jdt.annotation.NonNullByDefault;

/**
 * Parquet stores a duration as a plain integer. Its unit is in the schema that Arrow, pandas and
 * polars leave in the file.
 */
@NonNullByDefault({})
final class ParquetDurations {
  /** By Arrow's number for each. */
  private static final List<ChronoUnit> UNITS =
      List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

  /** A message begins with a mark and its length. */
  private static final int PREFIX = 8;

  private ParquetDurations() {}

  /** By the column's name. */
  static Map<String, ChronoUnit> in(Map<String, String> metadata) {
    Map<String, ChronoUnit> units = new HashMap<>();
    String encoded = metadata.get("ARROW:schema");
    if (encoded != null) {
      ByteBuffer bytes =
          ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).position(PREFIX).slice();
      var schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
      for (int i = 0; i < schema.fieldsLength(); i++) {
        Field field = schema.fields(i);
        if (field.typeType() == Type.Duration) {
          var duration = new org.apache.arrow.flatbuf.Duration();
          field.type(duration);
          units.put(field.name(), UNITS.get(duration.unit()));
        }
      }
    }
    return units;
  }

  /** As hours, minutes and seconds, which needs no unit. */
  static String text(Duration duration) {
    return String.format(
        Locale.ROOT,
        "%d:%02d:%02d.%03d",
        duration.toHours(),
        duration.toMinutesPart(),
        duration.toSecondsPart(),
        duration.toMillisPart());
  }
}
