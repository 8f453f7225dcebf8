/**
 * All that knows of other nodes. The rest of the host calls a {@link cabinet.server.cluster.Cluster}, and its routes a
 * {@link cabinet.server.cluster.RequestRouter}; for one host, both do next to nothing.
 */
@NullMarked
package cabinet.server.cluster;

import org.jspecify.annotations.NullMarked;
