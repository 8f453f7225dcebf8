/** The admin pages' root: signing in, the menu, and the page that the URL's hash names. */
import { h, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ignoreDoubleClicks } from "../sdk/clicks.js";
import { useAction } from "../ui/hooks.js";
import { action, masthead, notice } from "../ui/parts.js";
import { request } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { call, SIGNED_OUT } from "./host.js";
import { PAGES } from "./pages.js";
import { SignIn } from "./sign-in.js";

const { a, div, main, nav } = tags;

function App() {
  const [signedIn, setSignedIn] = useState(/** @type {boolean | undefined} */ (undefined));
  useEffect(() => {
    addEventListener(SIGNED_OUT, () => setSignedIn(false));
    request("GET", "api/session").then(
      ({ admin }) => setSignedIn(admin),
      () => setSignedIn(false),
    );
  }, []);
  if (signedIn === undefined) return null;
  if (!signedIn) return h(SignIn, { done: () => setSignedIn(true) });
  return h(Shell, { signedOut: () => setSignedIn(false) });
}

/** @param {{signedOut: () => void}} props */
function Shell({ signedOut }) {
  const [hash, setHash] = useState(location.hash);
  const { run, error } = useAction();
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);

  const [, place, search] = /** @type {string[]} */ (hash.match(/^#?\/?([^?]*)(.*)$/));
  const [id, ...path] = place.split("/");
  const current = PAGES.find((page) => page.id === id) ?? PAGES[0];
  useEffect(() => {
    document.title = `${current.title} · Cabinet admin`;
    scrollTo(0, 0);
  }, [place]);

  const links = PAGES.map((page) =>
    a({ href: `#/${page.id}`, "aria-current": page === current && "page" }, page.title),
  );
  const signOut = () => run(() => call("DELETE", "session").then(signedOut));
  return div(
    { class: "page admin" },
    masthead(
      nav({ class: "menu", "aria-label": "Admin" }, links),
      div({ class: "row" }, a({ href: "../" }, "Lobby"), action("Sign out", signOut, "small")),
    ),
    notice(error),
    main({ class: "stack" }, h(current.page, { path, query: new URLSearchParams(search) })),
  );
}

ignoreDoubleClicks();
render(h(App, {}), document.body);
