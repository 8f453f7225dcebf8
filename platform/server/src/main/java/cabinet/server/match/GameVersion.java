package cabinet.server.match;

import cabinet.engine.rules.GameInfo;

/**
 * One game type of one installed version, as plain data.
 *
 * @param hash the SHA-256 of the installed file, by which its schema and view are served
 */
public record GameVersion(String plugin, String version, String hash, GameInfo info) {
    public String gameType() {
        return info.id();
    }
}
