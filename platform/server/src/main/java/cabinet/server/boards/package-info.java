/** The leaderboards of ratings and of statistics, for a day, a week and all time. */
@NullMarked
package cabinet.server.boards;

import org.jspecify.annotations.NullMarked;
