package cabinet.server.backup;

import cabinet.server.json.Json;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.Database;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;

/** Writes every table, as of one moment, and then every stored file, while the host runs. */
public record Backup(Database database, BlobStore store) {
    public void writeTo(OutputStream out) throws IOException {
        // Not closed on a failure, which would finish the zip.
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out));
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(BackupManifest.ENTRY));
        zip.write(Json.MAPPER.writeValueAsBytes(new BackupManifest(database.migrations())));
        // The only level at which H2, too, shows all tables as of one moment. It holds up no writer.
        database.jdbi().useTransaction(TransactionIsolationLevel.SERIALIZABLE, sql -> writeTables(sql, zip));

        // After the rows, since a file is stored before any row names it. The files are compressed already.
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (String prefix : store.prefixes()) {
            for (BlobStore.Item item : store.list(prefix)) writeFile(item.key(), zip);
        }
        zip.putNextEntry(new ZipEntry(BackupManifest.END));
        zip.close();
    }

    private static void writeTables(Handle sql, ZipOutputStream zip) throws IOException {
        try {
            for (BackupTable table : BackupTable.all(sql)) {
                zip.putNextEntry(new ZipEntry(BackupManifest.TABLES + table.name()));
                JsonGenerator rows = Json.MAPPER
                        .copy()
                        .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                        .createGenerator(zip)
                        .setRootValueSeparator(new SerializedString("\n"));
                table.write(sql, rows);
                rows.flush();
            }
        } catch (SQLException e) {
            throw new IOException("the database could not be read", e);
        }
    }

    private void writeFile(String key, ZipOutputStream zip) throws IOException {
        Optional<InputStream> stillThere = store.open(key);
        if (stillThere.isEmpty()) return;
        try (InputStream file = stillThere.get()) {
            zip.putNextEntry(new ZipEntry(BackupManifest.FILES + key));
            file.transferTo(zip);
        }
    }
}
