// Downloads and restores a backup, and shows what the server says of it.

import { byId, element, mount } from "./dom.js";

const POLL_MS = 400;
const POLLS_UNTIL_STARTED = 150;
const NO_ANSWER = { problem: "QGen did not answer. Reload the page and try again." };

class Backup {
  constructor(root) {
    const ui = (this.ui = byId(root));
    ui.download.onclick = () => this.#download();
    ui.restore.onclick = () => this.#restore(ui.file.files[0]);
    ui.file.onchange = () => (ui.restore.disabled = !ui.file.files.length);
  }

  update({ address }, trigger) {
    this.address = `${address}/backups`;
    this.trigger = trigger;
  }

  close() {}

  async #download() {
    const href = `${this.address}/${Date.now()}`;
    element("a", { href, download: "" }).click();
    show(this.ui.written, { summary: "Backing up…" });
    for (let polls = 0; ; polls++) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      const answer = await fetch(href, { method: "POST" })
        .then((response) => response.json())
        .catch(() => NO_ANSWER);
      if (!("started" in answer)) return show(this.ui.written, answer);
      if (!answer.started && polls > POLLS_UNTIL_STARTED) return show(this.ui.written, NO_ANSWER);
    }
  }

  #restore(file) {
    const { restore, restored } = this.ui;
    // Unlike fetch, this reports the upload's progress.
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded, total }) => {
      const reading = `Reading the backup: ${Math.round((100 * loaded) / total)}%`;
      show(restored, { summary: loaded < total ? reading : "Checking and restoring…" });
    };
    request.onloadend = () => {
      restore.disabled = false;
      show(restored, request.response ?? NO_ANSWER);
      this.trigger("restored", true);
    };
    restore.disabled = true;
    request.open("POST", this.address);
    request.send(file);
  }
}

function show(node, { summary = "", warnings = [], problem }) {
  const notes = (problem ? [problem] : warnings).map((text) => element("p", { class: "note" }, text));
  node.replaceChildren(summary, ...notes);
}

export default mount(Backup);
