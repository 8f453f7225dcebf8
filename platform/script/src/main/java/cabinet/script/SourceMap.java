package cabinet.script;

import cabinet.script.frame.FrameJson;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Follows a bundler's source map, as ECMA-426 defines it. A map that is missing or broken leaves a place as it is. */
public final class SourceMap {
    private static final String LINK = "//# sourceMappingURL=";
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int MORE = 32;

    // A segment's fields, each counted from the same of the segment before.
    private static final int COLUMN = 0;
    private static final int SOURCE = 1;
    private static final int SOURCE_LINE = 2;
    private static final int SOURCE_COLUMN = 3;

    /** Lines and columns count from 1. */
    public record Place(String file, int line, int column) {}

    private SourceMap() {}

    /** Where the author wrote what is at this place. The function gives the text of a plugin's file, by its path. */
    public static Place original(Function<String, Optional<String>> files, Place generated) {
        try {
            String link = StringUtils.substringAfterLast(
                            files.apply(generated.file).orElse(""), LINK)
                    .strip();
            if (link.isEmpty()) return generated;
            String path = link.startsWith("data:") ? generated.file : beside(generated.file, link);
            String map = link.startsWith("data:")
                    ? new String(
                            Base64.getDecoder().decode(StringUtils.substringAfter(link, ',')), StandardCharsets.UTF_8)
                    : files.apply(path).orElse("{}");
            return find(FrameJson.MAPPER.readTree(map), path, generated).orElse(generated);
        } catch (JsonProcessingException | IllegalArgumentException broken) {
            return generated;
        }
    }

    /** The last segment of the line that does not begin after the column. */
    private static Optional<Place> find(JsonNode map, String mapPath, Place generated) {
        String mappings = map.path("mappings").asText();
        int[] fields = new int[5];
        int[] best = null;
        int line = 1;
        for (int at = 0; at < mappings.length() && line <= generated.line; at++) {
            int count = 0;
            for (; at < mappings.length() && count < fields.length && DIGITS.indexOf(mappings.charAt(at)) >= 0; count++)
                at = addNumber(mappings, at, fields, count);
            if (line == generated.line && count > SOURCE_COLUMN && (best == null || fields[COLUMN] < generated.column))
                best = fields.clone();
            if (at < mappings.length() && mappings.charAt(at) == ';') {
                line++;
                fields[COLUMN] = 0;
            }
        }
        if (best == null || !map.path("sources").path(best[SOURCE]).isTextual()) return Optional.empty();
        String source = map.get("sources").get(best[SOURCE]).asText();
        return Optional.of(new Place(beside(mapPath, source), best[SOURCE_LINE] + 1, best[SOURCE_COLUMN] + 1));
    }

    /** Five bits in a digit, lowest first, with the sign in the very lowest. Returns where the next number begins. */
    private static int addNumber(String mappings, int from, int[] fields, int field) {
        int at = from;
        int bits = 0;
        int digit = MORE;
        for (int shift = 0; digit >= MORE && at < mappings.length(); shift += 5) {
            digit = DIGITS.indexOf(mappings.charAt(at++));
            bits |= (digit % MORE) << shift;
        }
        fields[field] += (bits & 1) == 0 ? bits >>> 1 : -(bits >>> 1);
        return at;
    }

    /** Sources mostly lie outside the plugin, as in {@code ../src/game.ts}, and are then named from the folder that they share. */
    private static String beside(String file, String relative) {
        String inside = FilenameUtils.normalize(FilenameUtils.getPath(file) + relative, true);
        return inside != null ? inside : relative.replaceFirst("^(\\.\\./)+", "");
    }
}
