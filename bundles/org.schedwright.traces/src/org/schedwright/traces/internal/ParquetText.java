package org.schedwright.traces.internal;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.traces.ProblemKind;

/** The flat columns of a Parquet file. No class of Parquet's is loaded until one is opened. */
@NonNullByDefault({})
final class ParquetText extends RowText {
  private final ParquetFileReader file;
  private final MessageType flat;
  private final List<String> nested;
  private final Map<String, ChronoUnit> durations;
  private RecordReader<Group> rows;
  private long rowsLeft;
  private boolean headed;

  ParquetText(Path path) throws IOException {
    try {
      file =
          ParquetFileReader.open(
              new LocalInputFile(path),
              ParquetReadOptions.builder(new PlainParquetConfiguration())
                  .withCodecFactory(new ParquetCodecs(path))
                  .build());
      durations = ParquetDurations.in(file.getFileMetaData().getKeyValueMetaData());
    } catch (IOException | RuntimeException e) {
      throw new IOException("it is a Parquet file that is damaged, cut off or encrypted", e);
    }
    List<Type> fields = file.getFileMetaData().getSchema().getFields();
    Predicate<Type> isFlat =
        field -> field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED);
    flat = new MessageType("flat", fields.stream().filter(isFlat).toList());
    nested = fields.stream().filter(isFlat.negate()).map(Type::getName).toList();
    file.setRequestedSchema(flat);
  }

  @Override
  Optional<ProblemKind> omission() {
    return Optional.of(
            new ProblemKind(
                "nested-columns",
                "These columns hold lists or records, and were not read: "
                    + String.join(", ", nested)
                    + "."))
        .filter(kind -> !nested.isEmpty());
  }

  @Override
  String nextLines() throws IOException {
    if (!headed) {
      headed = true;
      return line(flat.getFields().stream().map(Type::getName));
    }
    while (rowsLeft == 0) {
      PageReadStore pages = file.readNextRowGroup();
      if (pages == null) {
        return "";
      }
      rowsLeft = pages.getRowCount();
      rows =
          new ColumnIOFactory()
              .getColumnIO(flat)
              .getRecordReader(pages, new GroupRecordConverter(flat));
    }
    rowsLeft--;
    Group row = rows.read();
    return line(
        IntStream.range(0, flat.getFieldCount())
            .mapToObj(column -> row.getFieldRepetitionCount(column) == 0 ? "" : text(row, column)));
  }

  private String text(Group row, int column) {
    PrimitiveType type = flat.getType(column).asPrimitiveType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    ChronoUnit unit =
        meaning instanceof TimeLogicalTypeAnnotation time
            ? ChronoUnit.valueOf(time.getUnit().name())
            : durations.get(type.getName());
    if (unit != null) {
      return ParquetDurations.text(
          Duration.of(Long.parseLong(row.getValueToString(column, 0)), unit));
    }
    return switch (type.getPrimitiveTypeName()) {
      case INT32 -> whole(row.getInteger(column, 0), meaning);
      case INT64 -> whole(row.getLong(column, 0), meaning);
      case INT96 -> {
        NanoTime time = NanoTime.fromBinary(row.getInt96(column, 0));
        yield LocalDate.EPOCH
                .with(JulianFields.JULIAN_DAY, time.getJulianDay())
                .atStartOfDay()
                .plusNanos(time.getTimeOfDayNanos())
            + "Z";
      }
      case FLOAT, DOUBLE -> {
        String number = row.getValueToString(column, 0);
        yield Double.isFinite(Double.parseDouble(number))
            ? new BigDecimal(number).stripTrailingZeros().toPlainString()
            : "";
      }
      default ->
          meaning instanceof DecimalLogicalTypeAnnotation decimal
              ? new BigDecimal(
                      new BigInteger(row.getBinary(column, 0).getBytes()), decimal.getScale())
                  .toPlainString()
              : row.getValueToString(column, 0);
    };
  }

  private static String whole(long value, LogicalTypeAnnotation meaning) {
    if (meaning instanceof TimestampLogicalTypeAnnotation time) {
      return LocalDate.EPOCH.atStartOfDay().plus(value, ChronoUnit.valueOf(time.getUnit().name()))
          + (time.isAdjustedToUTC() ? "Z" : "");
    }
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return LocalDate.ofEpochDay(value).toString();
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return BigDecimal.valueOf(value, decimal.getScale()).toPlainString();
    }
    return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()
        ? Long.toUnsignedString(value & -1L >>> Long.SIZE - integer.getBitWidth())
        : Long.toString(value);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
