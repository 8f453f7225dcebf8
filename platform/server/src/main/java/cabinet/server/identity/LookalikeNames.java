package cabinet.server.identity;

import com.ibm.icu.text.SpoofChecker;
import java.text.Normalizer;
import java.util.Locale;

/** Tells which names a reader could take for each other, by Unicode's table of confusable characters. */
public final class LookalikeNames {
    private static final String UNSEEN = "[\\p{Z}\\p{Cf}\\u034F\\u115F\\u1160\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0]";

    private final SpoofChecker confusables = new SpoofChecker.Builder().build();

    /** The same for such names, whatever their case, their spaces and their invisible characters. */
    public String keyOf(String name) {
        String seen = Normalizer.normalize(name, Normalizer.Form.NFKC).replaceAll(UNSEEN, "");
        // A capital I is taken for an l, so a small one must be too.
        return confusables
                .getSkeleton(confusables.getSkeleton(seen).toLowerCase(Locale.ROOT))
                .toLowerCase(Locale.ROOT)
                .replace('i', 'l');
    }
}
