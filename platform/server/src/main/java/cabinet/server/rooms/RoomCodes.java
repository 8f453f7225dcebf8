package cabinet.server.rooms;

import java.security.SecureRandom;
import java.util.Locale;
import java.util.stream.Collectors;

/** The short codes of private rooms. */
public final class RoomCodes {
    /** Without the letters and digits that are mistaken for each other: nearly a billion codes. */
    private static final String ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

    private static final int LENGTH = 6;

    private RoomCodes() {}

    static String draw(SecureRandom random) {
        return random.ints(LENGTH, 0, ALPHABET.length())
                .mapToObj(index -> ALPHABET.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    /** The code as people type it: in either case, with spaces or hyphens. */
    public static String read(String typed) {
        return typed.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
    }
}
