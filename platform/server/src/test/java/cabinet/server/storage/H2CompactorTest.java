package cabinet.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2CompactorTest {
    @Test
    void manySmallCommitsLeaveAFileNotMuchLargerThanTheirRows(@TempDir Path root) throws IOException {
        try (DataFolder folder = new DataFolder(root);
                Database database = Database.embedded(folder);
                H2Compactor compactor = new H2Compactor(database.jdbi());
                Handle sql = database.jdbi().open()) {
            // H2 otherwise leaves a chunk alone for 45 s.
            sql.execute("SET RETENTION_TIME 0");
            sql.execute("CREATE TABLE noise (word VARCHAR PRIMARY KEY)");
            Random random = new Random(1);
            for (int commit = 1; commit <= 500; commit++) {
                sql.useTransaction(
                        rows -> random.longs(20).forEach(n -> rows.execute("INSERT INTO noise VALUES (?)", "w" + n)));
                if (commit % 10 == 0) compactor.compact();
            }

            assertThat(Files.size(root.resolve("cabinet.mv.db"))).isLessThan(5_000_000);
            assertThat(sql.select("SELECT COUNT(*) FROM noise").mapTo(int.class).one())
                    .isEqualTo(10_000);
        }
    }
}
