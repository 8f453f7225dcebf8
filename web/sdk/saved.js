/** What the host's own pages keep in the browser. Hosts under different prefixes of one origin share its storage. */
import { browserStores } from "./store.js";

export const { local, session } = browserStores(`cabinet:${new URL("..", import.meta.url).pathname}:`);
