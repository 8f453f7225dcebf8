package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows a tutorial as its reader does. */
final class Tutorial {
    private static final Pattern BLOCK = Pattern.compile("```(js|java|diff)\n(.*?)```", Pattern.DOTALL);

    private Tutorial() {}

    /** Checks that each excerpt is in the rules as they then stand, and applies each diff. */
    static void follow(String page, Path project, String rules) throws IOException {
        List<MatchResult> blocks = BLOCK.matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .toList();
        assertThat(blocks).isNotEmpty();
        for (MatchResult block : blocks) {
            if (block.group(1).equals("diff")) apply(block.group(2).lines().toList(), project);
            else assertThat(project.resolve(rules)).content().contains(block.group(2));
        }
    }

    static void replace(Path file, String before, String after) throws IOException {
        String text = Files.readString(file);
        assertThat(text).containsOnlyOnce(before);
        Files.writeString(file, text.replace(before, after));
    }

    private static void apply(List<String> diff, Path project) throws IOException {
        replace(project.resolve(diff.get(0).substring("--- ".length())), without("+", diff), without("-", diff));
    }

    private static String without(String sign, List<String> diff) {
        return diff.stream()
                .skip(1)
                .filter(line -> !line.startsWith(sign))
                .map(line -> line.substring(1) + "\n")
                .collect(Collectors.joining());
    }
}
