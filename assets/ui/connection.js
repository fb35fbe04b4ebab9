// Streamlit covers the page with a dialog when it loses the server. The editor works without the server, and
// says so itself. Once closed, the dialog stays away until the connection has come back.

export function keepConnectionDialogAway(signal) {
  const observer = new MutationObserver(() => {
    const dialog = document.querySelector('[data-testid="stDialog"]:not(:has([data-st-user-dialog]))');
    if (dialog?.textContent.startsWith("Connection error"))
      dialog.querySelector('[aria-label="Close"]').click();
  });
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
}
