package cabinet.server.cli;

import java.net.URI;

/** Checks the URLs that options give. */
final class Urls {
    private Urls() {}

    /** The URL without slashes at its end. */
    static URI base(URI url, String option) {
        boolean web = "http".equals(url.getScheme()) || "https".equals(url.getScheme());
        if (!web
                || url.getHost() == null
                || url.getUserInfo() != null
                || url.getQuery() != null
                || url.getFragment() != null) {
            throw new IllegalArgumentException(option + " must look like http://host:8080 or https://host/path");
        }
        return URI.create(url.toString().replaceFirst("/+$", ""));
    }
}
