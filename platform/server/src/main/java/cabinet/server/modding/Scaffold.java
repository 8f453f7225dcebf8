package cabinet.server.modding;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.json.Json;
import cabinet.server.storage.JarResources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A new game's folder, made from the templates, which are a working game called "My Game". */
record Scaffold(Path folder, String id, String name) {
    enum Language {
        JS,
        TS,
        JAVA
    }

    private static final int MAX_ID_LENGTH = 40;

    /** What runs scripts on a host is also the package that their tests import. */
    private static final String RUNTIME = "cabinet/script/runtime";

    private static final List<String> TEST_KIT =
            List.of("cabinet/testkit", "cabinet/engine", "cabinet/client", "cabinet/wire");

    /** Names the game after the folder: "Café Race" has the ID cafe-race. */
    static Scaffold in(Path folder) throws IOException {
        if (Files.exists(folder) && !isEmptyFolder(folder)) {
            throw new IOException(folder + " is already there; name a new or empty folder");
        }
        String typed = Normalizer.normalize(
                String.valueOf(folder.toAbsolutePath().normalize().getFileName()), Normalizer.Form.NFC);
        String id = Normalizer.normalize(typed, Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        if (id.isEmpty() || typed.length() > MAX_ID_LENGTH) {
            throw new IOException("the folder's name becomes the game type's ID, so it needs a letter from a to z or a"
                    + " digit, and at most " + MAX_ID_LENGTH + " characters");
        }
        return new Scaffold(folder, id, typed.substring(0, 1).toUpperCase(Locale.ROOT) + typed.substring(1));
    }

    void write(Language language) throws IOException {
        JarResources own = new JarResources();
        fill(own, "templates/" + language.name().toLowerCase(Locale.ROOT), folder);
        if (language != Language.TS)
            fill(own, "templates/view", folder.resolve(language == Language.JS ? "view" : "src/main/resources/view"));
        copy(own, "web/sdk/view.d.ts", "types/view.d.ts");
        if (language == Language.JAVA) {
            save(folder.resolve("lib/cabinet-api.jar"), jarOf(own, List.of("cabinet/api")));
            save(folder.resolve("lib/cabinet-testkit.jar"), jarOf(own, TEST_KIT));
        } else {
            for (String types : List.of("cabinet.d.ts", "testing.d.ts"))
                copy(own, "cabinet/script/" + types, "types/" + types);
            for (String path : own.list(RUNTIME)) copy(own, RUNTIME + "/" + path, "lib/cabinet/" + path);
        }
    }

    private void copy(JarResources own, String resource, String path) throws IOException {
        save(folder.resolve(path), own.read(resource).orElseThrow());
    }

    private void fill(JarResources own, String template, Path target) throws IOException {
        for (String path : own.list(template)) {
            String text = new String(own.read(template + "/" + path).orElseThrow(), UTF_8)
                    .replace("my-game", id)
                    .replace("\"My Game\"", Json.write(name))
                    .replace("# My Game", "# " + name);
            // Maven leaves a file called .gitignore out of the jar.
            save(target.resolve(path.replace("gitignore", ".gitignore")), text.getBytes(UTF_8));
        }
    }

    /** The host's own classes, so that a project is built against exactly what will run it. */
    private static byte[] jarOf(JarResources own, List<String> packages) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (String folder : packages) {
                for (String name : own.list(folder)) {
                    jar.putNextEntry(new ZipEntry(folder + "/" + name));
                    jar.write(own.read(folder + "/" + name).orElseThrow());
                }
            }
        }
        return bytes.toByteArray();
    }

    private static void save(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }

    private static boolean isEmptyFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) return false;
        try (Stream<Path> inside = Files.list(folder)) {
            return inside.allMatch(path -> path.getFileName().toString().matches("\\.git|\\.DS_Store"));
        }
    }
}
