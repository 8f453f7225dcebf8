package cabinet.server.storage;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Jdbi;

/**
 * A column of text in a small table.
 *
 * @param condition SQL for the rows that are meant
 */
public record TextColumn(String table, String key, String column, String condition) {
    public TextColumn(String table, String key, String column) {
        this(table, key, column, column + " IS NOT NULL");
    }

    /** Writes only the values that change. */
    public void rewrite(Jdbi jdbi, UnaryOperator<String> change) {
        jdbi.useHandle(sql -> {
            var rows = sql.select("SELECT %s, %s FROM %s WHERE %s".formatted(key, column, table, condition))
                    .map((row, context) -> Map.entry(row.getObject(1), row.getString(2)))
                    .list();
            for (var row : rows) {
                String text = change.apply(row.getValue());
                if (text.equals(row.getValue())) continue;
                sql.execute("UPDATE %s SET %s = ? WHERE %s = ?".formatted(table, column, key), text, row.getKey());
            }
        });
    }
}
