package cabinet.server.plugin;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/** A plugin's own jar and then the libraries in it, which are copied out since Java reads no jar within a jar. */
final class ClassPath implements Closeable {
    private static final int CLASS_MAGIC = 0xCAFEBABE;

    /** A class file's major version is its Java release plus this. */
    private static final int MAJOR_VERSION_OFFSET = 44;

    private final List<Path> jars = new ArrayList<>();

    /** Looks at every class now, or one that is first needed late in a match would fail only then. */
    ClassPath(Path jar, PluginArchive archive) throws IOException {
        jars.add(jar);
        try {
            checkClasses(archive, "");
            for (String name : archive.names()) {
                if (PluginLayout.isLibrary(name)) addLibrary(archive, name);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Leaves out what only other Java releases, or the module system, would read. */
    static boolean isClass(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("module-info.class");
    }

    List<Path> jars() {
        return jars;
    }

    /** Deletes the copies. */
    @Override
    public void close() throws IOException {
        for (Path library : jars.subList(1, jars.size())) Files.deleteIfExists(library);
    }

    private void addLibrary(PluginArchive archive, String name) throws IOException {
        Path copy = Files.createTempFile(jars.get(0).resolveSibling("."), "library", ".jar");
        jars.add(copy);
        try (InputStream in = archive.open(name).orElseThrow()) {
            Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
        }
        try (PluginArchive library = new PluginArchive(copy)) {
            checkClasses(library, " in " + name);
        } catch (ZipException e) {
            throw new PluginRefusal(
                    name + " is damaged or is no jar; copy it again, and do not let the build filter it");
        }
    }

    private static void checkClasses(PluginArchive archive, String where) throws IOException {
        for (String name : archive.names()) {
            if (!isClass(name)) continue;
            try (DataInputStream in = new DataInputStream(archive.open(name).orElseGet(InputStream::nullInputStream))) {
                if (in.readInt() != CLASS_MAGIC) throw new EOFException();
                checkRelease(name + where, (in.readInt() & 0xFFFF) - MAJOR_VERSION_OFFSET);
            } catch (EOFException e) {
                throw new PluginRefusal(name + where + " is not a class file; build the jar again");
            }
        }
    }

    private static void checkRelease(String name, int release) {
        int host = Runtime.version().feature();
        if (release > host) {
            throw new PluginRefusal(
                    ("%s is built for Java %d and the host runs Java %d; compile it with --release %d, or"
                                    + " if it is a library's, take a version for that Java")
                            .formatted(name, release, host, host));
        }
    }
}
