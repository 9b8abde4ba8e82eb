package org.schedwright.export.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.table.DataTable;

/**
 * Writes a table as Parquet, with the columns and units of its CSV. No class of Parquet's is loaded
 * until then.
 */
@NonNullByDefault({})
public final class ParquetTable extends PositionOutputStream implements OutputFile {
  private final OutputStream out;
  private long written;

  private ParquetTable(OutputStream out) {
    this.out = out;
  }

  public static void write(DataTable table, OutputStream out) throws IOException {
    List<Cells.Cell> cells = Cells.of(table);
    var schema =
        new MessageType(
            "table",
            cells.stream()
                .<Type>map(
                    cell ->
                        cell.isText()
                            ? Types.optional(PrimitiveType.PrimitiveTypeName.BINARY)
                                .as(LogicalTypeAnnotation.stringType())
                                .named(cell.key())
                            : Types.optional(PrimitiveType.PrimitiveTypeName.DOUBLE)
                                .named(cell.key()))
                .toList());
    try (var file = new ParquetTable(out);
        ParquetWriter<Group> writer =
            ExampleParquetWriter.builder(file)
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .build()) {
      for (int row = 0; row < table.size(); row++) {
        var group = new SimpleGroup(schema);
        for (int column = 0; column < cells.size(); column++) {
          add(group, column, cells.get(column).value().apply(row), cells.get(column).isText());
        }
        writer.write(group);
      }
    }
  }

  private static void add(Group group, int column, String value, boolean isText) {
    if (isText && !value.isEmpty()) {
      group.add(column, value);
    } else if (!value.isEmpty()) {
      group.add(column, Double.parseDouble(value));
    }
  }

  @Override
  public void write(int value) throws IOException {
    out.write(value);
    written++;
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    out.write(bytes, from, length);
    written += length;
  }

  @Override
  public long getPos() {
    return written;
  }

  @Override
  public PositionOutputStream create(long blockSize) {
    return this;
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSize) {
    return this;
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
