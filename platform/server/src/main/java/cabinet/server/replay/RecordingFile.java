package cabinet.server.replay;

import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A replay in the data folder, on its way to the store. A resumed match records its replay again from the start, so
 * of two with the same match, the one with the later epoch counts.
 */
record RecordingFile(String matchId, int epoch) {
    static RecordingFile named(String name) {
        return new RecordingFile(
                StringUtils.substringBefore(name, '.'), NumberUtils.toInt(StringUtils.substringAfter(name, '.')));
    }

    Path in(Path folder) {
        return folder.resolve(epoch == 0 ? matchId : matchId + "." + epoch);
    }
}
