import { useAction, useFocus } from "../ui/hooks.js";
import { masthead, notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { request } from "../ui/request.js";
import { tags } from "../ui/tags.js";

const { a, button, code, div, form, h1, input, label, main, p } = tags;

/** Trades the admin token for a session. The page keeps neither. @param {{done: () => void}} props */
export function SignIn({ done }) {
  const { run, error } = useAction();
  const field = useFocus();

  /** @param {HTMLFormElement} filled */
  async function signIn(filled) {
    const token = String(new FormData(filled).get("token")).trim();
    if (!/^[ -~]+$/.test(token)) throw new Error("An admin token has only ASCII letters, digits and signs.");
    await request("POST", "api/admin/session", undefined, { Authorization: `Bearer ${token}` });
    const { admin } = await request("GET", "api/session");
    if (!admin) throw new Error("The token is right, but this browser did not keep the cookie. Allow cookies here.");
    done();
  }

  return div(
    { class: "page" },
    masthead(a({ href: "../" }, "Lobby")),
    main(
      {},
      form(
        { class: "panel sign-in", method: "post", onSubmit: submitting((filled) => run(() => signIn(filled))) },
        h1({}, pixels("Admin")),
        label({ for: "token" }, "Admin token"),
        input({ id: "token", name: "token", type: "password", autocomplete: "current-password", ref: field }),
        notice(error),
        button({ class: "button primary" }, "Sign in"),
        p(
          { class: "dim" },
          "The token is ",
          code({}, "CABINET_ADMIN_TOKEN"),
          " if that is set, or else in the file ",
          code({}, "admin-token"),
          " in the host's data folder.",
        ),
      ),
    ),
  );
}
