package cabinet.server.cli;

import java.net.URI;

/** Checks the URLs that options give. */
final class Urls {
    private Urls() {}

    /** The URL without slashes at its end. */
    static URI base(URI url, String option) {
        if (!isWeb(url) || url.getQuery() != null) {
            throw new IllegalArgumentException(option + " must look like http://host:8080 or https://host/path");
        }
        return URI.create(url.toString().replaceFirst("/+$", ""));
    }

    /** One that the host itself calls. */
    static URI web(URI url, String option) {
        if (!isWeb(url))
            throw new IllegalArgumentException(
                    option + " must be an http or https URL, such as https://host/path, with no user or password");
        return url;
    }

    private static boolean isWeb(URI url) {
        return ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))
                && url.getHost() != null
                && url.getUserInfo() == null
                && url.getFragment() == null;
    }
}
