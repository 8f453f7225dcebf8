/** What people keep from match to match: its rows, its way there, and one match's hold on it. */
@NullMarked
package cabinet.server.saves;

import org.jspecify.annotations.NullMarked;
