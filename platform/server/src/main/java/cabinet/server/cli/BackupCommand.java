package cabinet.server.cli;

import cabinet.server.backup.Restore;
import cabinet.server.storage.DataFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backup", description = "Save a running host's plugins, history and replays in one file.")
final class BackupCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The file to make, which must not exist yet.")
    Path file;

    @Mixin
    AdminClient host;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.exists(file)) throw new IOException(file + " already exists; choose another name");
        Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException(folder + " is not a folder that can be written");
        }
        Path partial = DataFolder.partialBeside(file.toAbsolutePath());
        partial.toFile().deleteOnExit();
        try (InputStream backup = host.download("/api/admin/backup")) {
            save(backup, partial);
            DataFolder.moveDurably(partial, file.toAbsolutePath());
        } finally {
            Files.deleteIfExists(partial);
        }
        command.commandLine().getOut().printf("Saved %s (%,d bytes).%n", file, Files.size(file));
        return 0;
    }

    private static void save(InputStream backup, Path partial) throws IOException {
        try (OutputStream out = Files.newOutputStream(partial)) {
            backup.transferTo(out);
            var unused = new Restore(partial);
        } catch (IOException e) {
            throw new IOException(
                    "the backup did not arrive whole (" + e.getMessage() + "); check this disk and the host's log", e);
        }
    }
}
