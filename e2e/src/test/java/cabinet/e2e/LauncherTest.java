package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The `cabinet` script, in a checkout that has the jar and no source, so that it never builds. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    @BeforeEach
    void checkOut() throws Exception {
        Path target = Files.createDirectories(folder.resolve("a checkout/platform/server/target"));
        Files.createSymbolicLink(target.resolve("cabinet.jar"), Jar.FILE);
        Files.copy(Path.of("../cabinet"), folder.resolve("a checkout/cabinet"), StandardCopyOption.COPY_ATTRIBUTES);
    }

    @Test
    void itRunsThroughALinkInAnotherFolder() throws Exception {
        assertThat(shell("mkdir bin; ln -s '../a checkout/cabinet' bin; bin/cabinet --help"))
                .startsWith("Usage: cabinet");
    }

    @Test
    void anAccentedPathWorksInTheCLocale() throws Exception {
        // The shell spells the name and removes it, because this JVM may be in the C locale too.
        assertThat(shell("""
                        place=$(printf 'donn\\303\\251es')
                        LC_ALL=C 'a checkout/cabinet' new "$place/tag" --lang js >/dev/null
                        ls -d "$place/tag"
                        rm -r "$place"
                        """)).isEqualTo("données/tag\n");
    }

    private String shell(String script) throws Exception {
        Process process = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
