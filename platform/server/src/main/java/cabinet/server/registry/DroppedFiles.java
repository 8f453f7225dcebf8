package cabinet.server.registry;

import cabinet.server.storage.Database;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** What came of the files that lie in this host's drop folder, kept across restarts. One thread writes, any reads. */
public final class DroppedFiles {
    record Dropped(String name, String sha256, @Nullable String refusal) {}

    private final Database database;
    private final String node;
    private final Map<String, Dropped> files = new ConcurrentSkipListMap<>();

    public DroppedFiles(Database database, String node) {
        this.database = database;
        this.node = node;
        database.jdbi()
                .useHandle(sql -> sql.select("SELECT name, sha256, refusal FROM dropped_file WHERE node = ?", node)
                        .map(ConstructorMapper.of(Dropped.class))
                        .forEach(file -> files.put(file.name(), file)));
    }

    List<Dropped> refused() {
        return files.values().stream().filter(file -> file.refusal() != null).toList();
    }

    boolean has(String name, String hash) {
        Dropped file = files.get(name);
        return file != null && file.sha256().equals(hash);
    }

    void put(String name, String hash, @Nullable String refusal) {
        database.jdbi().useTransaction(sql -> {
            sql.execute("DELETE FROM dropped_file WHERE node = ? AND name = ?", node, name);
            sql.createUpdate("INSERT INTO dropped_file VALUES (?, ?, ?, ?)")
                    .bind(0, node)
                    .bind(1, name)
                    .bind(2, hash)
                    .bind(3, refusal)
                    .execute();
        });
        files.put(name, new Dropped(name, hash, refusal));
    }

    void forgetAllBut(Collection<String> names) {
        for (String name : List.copyOf(files.keySet())) {
            if (names.contains(name)) continue;
            database.jdbi()
                    .useHandle(sql -> sql.execute("DELETE FROM dropped_file WHERE node = ? AND name = ?", node, name));
            files.remove(name);
        }
    }
}
