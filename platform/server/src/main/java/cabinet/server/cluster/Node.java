package cabinet.server.cluster;

import java.net.URI;

/**
 * One host of the arcade, as it last described itself.
 *
 * @param accepting whether it takes new matches: not draining, and not full
 * @param load what it already carries, for comparing with the others
 */
record Node(String id, URI url, boolean accepting, long load) {}
