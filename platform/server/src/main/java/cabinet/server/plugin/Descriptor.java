package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.pf4j.DefaultVersionManager;

/**
 * What a plugin says of itself, under PF4J's keys: {@code plugin.id} in its properties or {@code Plugin-Id} in its
 * manifest, and so on. PF4J's own finders read properties as Latin-1 and do not say what is wrong with a file.
 *
 * @param pluginClass the subclass of {@link org.pf4j.Plugin} to start, or empty
 */
public record Descriptor(String id, String version, String description, String pluginClass) {
    public static final String API_VERSION = "1.1.0";

    /** What {@code plugin.requires} is held against. Each only adds to the one before, so the host has them all. */
    private static final List<String> API_VERSIONS = List.of("1.0.0", API_VERSION);

    static final String PROPERTIES = "plugin.properties";

    private static final int MAX_DESCRIPTION_CHARS = 300;

    /** One of the two files, with the way it spells a key such as "id". */
    private record Source(String file, UnaryOperator<String> spelling, UnaryOperator<String> values) {
        String get(String key) {
            return values.apply(spelling.apply(key)).replaceAll("^[\\h\\s]+|[\\h\\s]+$", "");
        }

        String name(String key, String example) {
            String value = get(key);
            if (value.matches("[A-Za-z0-9][\\w.+-]{0,63}(?<!\\.)")) return value;
            if (value.isEmpty()) {
                throw new PluginRefusal(
                        "%s has no %s; add one, such as %s".formatted(file, spelling.apply(key), example));
            }
            if (value.matches("\\$\\{.*}|@.*@")) {
                throw new PluginRefusal("%s in %s is still \"%s\"; have the build fill it in, or write it out, as in %s"
                        .formatted(spelling.apply(key), file, StringUtils.abbreviate(value, 80), example));
            }
            throw new PluginRefusal(
                    "%s in %s is \"%s\"; use up to 64 ASCII letters, digits, hyphens and inner dots, as in %s"
                            .formatted(spelling.apply(key), file, StringUtils.abbreviate(value, 80), example));
        }
    }

    static Descriptor read(PluginArchive files) {
        Source source = sourceOf(files);
        var descriptor = new Descriptor(
                source.name("id", "my-game"),
                source.name("version", "1.0.0"),
                StringUtils.abbreviate(source.get("description"), MAX_DESCRIPTION_CHARS)
                        .replaceAll("\\p{Cc}+", " "),
                source.get("class"));
        checkApi(source);
        // An optional one, such as "other?" or "other?@1.0.0", is simply never there.
        if (!source.get("dependencies").replaceAll("[^,?]+\\?[^,]*|,", "").isBlank()) {
            throw new PluginRefusal(
                    "it depends on other plugins, but each runs alone; pack what it needs into it, and drop "
                            + source.spelling().apply("dependencies"));
        }
        return descriptor;
    }

    @Override
    public String toString() {
        return id + " " + version;
    }

    /** The properties come first, as in PF4J, unless they name no plugin: libraries from Eclipse have such a file. */
    private static Source sourceOf(PluginArchive files) {
        Optional<byte[]> properties = files.read(PROPERTIES);
        if (properties.filter(Descriptor::namesAPlugin).isPresent()) return properties(properties.get());
        Optional<Source> manifest = files.read(JarFile.MANIFEST_NAME).map(Descriptor::manifest);
        if (manifest.filter(source -> !source.get("id").isEmpty()).isPresent()) return manifest.get();
        if (properties.isPresent()) return properties(properties.get());
        WrongFileHints.refuseIfKnown(files.names());
        throw new PluginRefusal(
                manifest.isPresent()
                        ? "the jar's manifest has no Plugin-Id; add it and Plugin-Version to the manifest entries of the build"
                                + " step that makes this jar, or add a " + PROPERTIES
                                + " with plugin.id and plugin.version"
                        : "it is no plugin, since it has neither " + PROPERTIES
                                + " nor a jar's manifest at its top; add " + PROPERTIES
                                + ", with plugin.id and plugin.version");
    }

    private static boolean namesAPlugin(byte[] properties) {
        return new String(properties, UTF_8).matches("(?sm).*^[\\h\\uFEFF]*plugin\\.id\\b.*");
    }

    private static void checkApi(Source source) {
        String range = source.get("requires");
        // As in PF4J, a bare version means that one or any later.
        String constraint = range.matches("\\d+\\.\\d+\\.\\d+") ? ">=" + range : range;
        boolean fits;
        try {
            fits = API_VERSIONS.stream()
                    .anyMatch(api -> new DefaultVersionManager().checkVersionConstraint(api, constraint));
        } catch (RuntimeException e) {
            throw new PluginRefusal(
                    "%s is \"%s\", which is no range of versions; write one such as \">=1.0.0\" or \">=1.0.0 & <2.0.0\""
                            .formatted(source.spelling().apply("requires"), StringUtils.abbreviate(range, 80)));
        }
        if (!fits) {
            throw new PluginRefusal(
                    "it needs plugin API %s and this host has %s; upgrade Cabinet, or build it for this API and say so in %s"
                            .formatted(range, API_VERSION, source.spelling().apply("requires")));
        }
    }

    private static Source properties(byte[] bytes) {
        Properties properties = new Properties();
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            properties.load(new StringReader(text.replaceFirst("^\uFEFF", "")));
        } catch (CharacterCodingException e) {
            throw new PluginRefusal(PROPERTIES + " is not UTF-8; save it with that encoding");
        } catch (IOException | IllegalArgumentException e) {
            throw new PluginRefusal(PROPERTIES + " has a backslash before a u; write it as two backslashes");
        }
        return new Source(PROPERTIES, key -> "plugin." + key, key -> properties.getProperty(key, ""));
    }

    private static Source manifest(byte[] bytes) {
        try {
            // Java drops a last line that has no line break.
            byte[] whole = ArrayUtils.add(bytes, (byte) '\n');
            Attributes attributes = new Manifest(new ByteArrayInputStream(whole)).getMainAttributes();
            return new Source(
                    "the jar's manifest",
                    key -> "Plugin-" + StringUtils.capitalize(key),
                    key -> Objects.requireNonNullElse(attributes.getValue(key), ""));
        } catch (IOException e) {
            throw new PluginRefusal("the jar's manifest is malformed (" + e.getMessage()
                    + "); write each line as \"Name: value\", with no byte-order mark, or let the build write it");
        }
    }
}
