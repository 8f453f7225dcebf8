package cabinet.server.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** A store in a folder, with a file for each key. */
public final class FolderStore implements BlobStore {
    private static final String FOLDER = "store";
    private static final Pattern KEY = Pattern.compile("[a-z]+/\\w[\\w.-]*");

    private final Path root;

    public FolderStore(Path root) {
        this.root = root;
    }

    /** Opens the store of a host that shares it with no other, and deletes what a killed host left half written. */
    public static BlobStore in(DataFolder folder) {
        return Uncheck.get(() -> {
            FolderStore store = new FolderStore(folder.subfolder(FOLDER));
            for (String prefix : store.prefixes()) folder.subfolder(FOLDER + "/" + prefix);
            return store;
        });
    }

    static boolean existsIn(DataFolder folder) {
        return Files.exists(folder.root().resolve(FOLDER));
    }

    @Override
    public void put(String key, InputStream content) throws IOException {
        DataFolder.writeDurably(fileOf(key), content);
    }

    @Override
    public void append(String key, byte[] bytes) throws IOException {
        Path file = fileOf(key);
        try {
            Files.write(file, bytes, StandardOpenOption.APPEND);
        } catch (NoSuchFileException first) {
            Files.move(Files.write(DataFolder.partialBeside(file), bytes), file);
        }
    }

    @Override
    public void sync(String key) throws IOException {
        DataFolder.sync(fileOf(key));
        DataFolder.syncNames(fileOf(key).resolveSibling("."));
    }

    @Override
    public Optional<InputStream> open(String key) throws IOException {
        try {
            return Optional.of(Files.newInputStream(fileOf(key)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public void delete(String key) throws IOException {
        Files.deleteIfExists(fileOf(key));
    }

    @Override
    public List<String> prefixes() throws IOException {
        try (Stream<Path> folders = Files.list(Files.createDirectories(root))) {
            return folders.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @Override
    public List<Item> list(String prefix) throws IOException {
        List<Item> items = new ArrayList<>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(Files.createDirectories(root.resolve(prefix)), "[!.]*")) {
            for (Path file : files)
                items.add(new Item(
                        prefix + "/" + file.getFileName(), file.toFile().length()));
        }
        return items;
    }

    private Path fileOf(String key) {
        if (!KEY.matcher(key).matches()) throw new IllegalArgumentException("\"" + key + "\" is no store key");
        return root.resolve(key);
    }
}
