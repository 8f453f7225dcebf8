package cabinet.server.backup;

import cabinet.server.json.Json;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A table as the database describes it, and its rows as JSON: an array of column names, then an array for each row. */
record BackupTable(String name, Map<String, ColumnType> columns, List<String> primaryKey, Set<String> refersTo) {
    /** Flyway's is made anew, no secret or lease may outlive its host in a file, and stored files go through the store. */
    private static final Set<String> LEFT_OUT = Set.of(
            "flyway_schema_history", "admin_session", "password_guess", "shared_secret", "node_lease", "stored_part");

    /** Tables that a migration puts a row in, so that they have one even in an empty database. */
    private static final Set<String> SEEDED = Set.of("registry_revision");

    private static final int ROWS_AT_ONCE = 500;

    record ColumnType(int sqlType, boolean generated) {
        boolean isMoment() {
            return sqlType == Types.TIMESTAMP || sqlType == Types.TIMESTAMP_WITH_TIMEZONE;
        }

        boolean isBinary() {
            return sqlType == Types.BINARY || sqlType == Types.VARBINARY;
        }
    }

    /** Every table that a backup holds, each after those it refers to. */
    static List<BackupTable> all(Handle sql) throws SQLException {
        Connection connection = sql.getConnection();
        Map<String, BackupTable> left = new TreeMap<>();
        try (ResultSet tables = connection
                .getMetaData()
                .getTables(connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                if (LEFT_OUT.contains(name(tables, "TABLE_NAME"))) continue;
                left.put(name(tables, "TABLE_NAME"), describe(connection, tables.getString("TABLE_NAME")));
            }
        }
        List<BackupTable> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            BackupTable next = left.values().stream()
                    .filter(table -> Collections.disjoint(table.refersTo, left.keySet()))
                    .findFirst()
                    .orElseThrow(() -> new SQLException("the tables " + left.keySet() + " refer to each other"));
            ordered.add(next);
            left.remove(next.name);
        }
        return ordered;
    }

    boolean isEmpty(Handle sql) {
        if (SEEDED.contains(name)) return true;
        return sql.select("SELECT 1 FROM " + name + " FETCH FIRST ROW ONLY")
                .mapTo(int.class)
                .findOne()
                .isEmpty();
    }

    void write(Handle sql, JsonGenerator out) throws IOException, SQLException {
        List<String> names = List.copyOf(columns.keySet());
        out.writeObject(names);
        // Restored in any other order, each row would have H2 write a page of the index again.
        String order = primaryKey.isEmpty() ? "" : " ORDER BY " + String.join(", ", primaryKey);
        try (PreparedStatement query =
                sql.getConnection().prepareStatement("SELECT " + String.join(", ", names) + " FROM " + name + order)) {
            query.setFetchSize(ROWS_AT_ONCE);
            ResultSet rows = query.executeQuery();
            while (rows.next()) {
                out.writeStartArray();
                int index = 1;
                for (ColumnType column : columns.values()) {
                    out.writeObject(
                            column.isMoment() ? rows.getObject(index, OffsetDateTime.class) : rows.getObject(index));
                    index++;
                }
                out.writeEndArray();
            }
        }
    }

    void read(Iterator<JsonNode> lines, Handle sql) throws IOException, SQLException {
        List<String> names = lines.next().valueStream().map(JsonNode::asText).toList();
        if (!columns.keySet().containsAll(names)) throw new IOException("its table " + name + " has unknown columns");
        if (SEEDED.contains(name)) sql.execute("DELETE FROM " + name);
        String marks = String.join(", ", Collections.nCopies(names.size(), "?"));
        try (PreparedStatement insert = sql.getConnection()
                .prepareStatement(
                        "INSERT INTO " + name + " (" + String.join(", ", names) + ") VALUES (" + marks + ")")) {
            for (long count = 1; lines.hasNext(); count++) {
                JsonNode row = lines.next();
                for (int i = 0; i < names.size(); i++) {
                    insert.setObject(
                            i + 1, valueOf(row.required(i), Objects.requireNonNull(columns.get(names.get(i)))));
                }
                insert.addBatch();
                if (count % ROWS_AT_ONCE == 0) insert.executeBatch();
            }
            insert.executeBatch();
        }
    }

    /** Has each generated column count on from the rows that were put in. */
    void resumeCounting(Handle sql) {
        columns.forEach((column, kind) -> {
            if (!kind.generated) return;
            long next = sql.select("SELECT COALESCE(MAX(" + column + "), 0) + 1 FROM " + name)
                    .mapTo(long.class)
                    .one();
            sql.execute("ALTER TABLE " + name + " ALTER COLUMN " + column + " RESTART WITH " + next);
        });
    }

    private static @Nullable Object valueOf(JsonNode cell, ColumnType column) throws IOException {
        if (cell.isNull()) return null;
        if (column.isMoment()) return OffsetDateTime.parse(cell.asText());
        if (column.isBinary()) return cell.binaryValue();
        return Json.MAPPER.treeToValue(cell, Object.class);
    }

    private static BackupTable describe(Connection connection, String table) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        try (ResultSet all = database.getColumns(connection.getCatalog(), connection.getSchema(), table, "%")) {
            while (all.next()) {
                // The name was taken as a pattern, in which an underscore is any character.
                if (!all.getString("TABLE_NAME").equals(table)) continue;
                columns.put(
                        name(all, "COLUMN_NAME"),
                        new ColumnType(
                                all.getInt("DATA_TYPE"),
                                all.getString("IS_AUTOINCREMENT").equals("YES")));
            }
        }
        Map<Integer, String> primaryKey = new TreeMap<>();
        try (ResultSet key = database.getPrimaryKeys(connection.getCatalog(), connection.getSchema(), table)) {
            while (key.next()) primaryKey.put(key.getInt("KEY_SEQ"), name(key, "COLUMN_NAME"));
        }
        Set<String> refersTo = new HashSet<>();
        try (ResultSet keys = database.getImportedKeys(connection.getCatalog(), connection.getSchema(), table)) {
            while (keys.next()) refersTo.add(name(keys, "PKTABLE_NAME"));
        }
        return new BackupTable(table.toLowerCase(Locale.ROOT), columns, List.copyOf(primaryKey.values()), refersTo);
    }

    /** H2 keeps names in upper case, PostgreSQL in lower. */
    private static String name(ResultSet row, String label) throws SQLException {
        return row.getString(label).toLowerCase(Locale.ROOT);
    }
}
