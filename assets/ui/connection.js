// Streamlit covers the page with a dialog when it loses the server. The editor works without the server, and
// says so itself. Once closed, the dialog stays away until the connection has come back.

import { element } from "./dom.js";

const DIALOG =
  'body:has([data-test-connection-state]:not([data-test-connection-state="CONNECTED"])) ' +
  '[data-testid="stDialog"]:not(:has([data-st-user-dialog]))';

export function keepConnectionDialogAway(signal) {
  // Hidden, it cannot take the focus from what the teacher is typing.
  const style = element("style", {}, `${DIALOG} { display: none; }`);
  const observer = new MutationObserver(() =>
    document.querySelector(`${DIALOG} [aria-label="Close"]`)?.click(),
  );
  document.head.append(style);
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    style.remove();
  });
}
