// A student's page: choosing a name, the personal list of exercises, and the exercise itself.

import { byId, element } from "../dom.js";
import { button, Work } from "./work.js";
import { ask } from "./server.js";

const RETRY_MS = 3000;
const ui = byId(document);

async function look() {
  const answer = await ask("look");
  show(answer);
  if (answer.passing) setTimeout(look, RETRY_MS);
}

function show(answer) {
  document.title = answer.title || "QGen";
  ui.header.replaceChildren(...(answer.name ? header(answer) : []));
  const screens = { door, home, work: (work) => new Work(work, ui.footer).nodes };
  ui.main.replaceChildren(...(screens[answer.screen] ?? problem)(answer));
}

function problem({ problem, passing }) {
  return [element("h1", {}, passing ? "Trying again…" : "Sorry"), element("p", { role: "alert" }, problem)];
}

function header({ name, personal, screen }) {
  const who = element("span", {}, element("strong", {}, name));
  if (personal && screen === "work") return [who, element("a", { href: location.pathname }, "All my work")];
  return [who, button(personal ? "Leave this device" : "Not you?", () => leave(name, personal), "quiet")];
}

async function leave(name, personal) {
  if (!confirm(`Take ${name} off this device? Work done so far will need the personal link.`)) return;
  const answer = await ask("leave");
  if (answer.problem) alert(answer.problem);
  else if (personal) location.replace("about:blank");
  else location.reload();
}

function door({ title, names, self_join }) {
  const trouble = element("p", { class: "note", role: "alert" });

  async function claim(message) {
    const answer = await ask("claim", message);
    if (answer.problem) trouble.textContent = answer.problem;
    else show(answer);
  }

  const choices = names.map(({ id, name, free }) =>
    Object.assign(button(name, () => claim({ student: id })), { disabled: !free }),
  );
  const field = element("input", { required: "", maxlength: 30, autocomplete: "off" });
  const label = element("label", {}, names.length ? "Not in the list? Your nickname: " : "Your nickname: ", field);
  const form = element("form", { class: "actions" }, label, element("button", { class: "primary" }, "Start"));
  form.onsubmit = (event) => {
    event.preventDefault();
    claim({ name: field.value });
  };
  const advice = "If your name is grey, ask your teacher for your personal link.";
  return [
    element("h1", {}, title),
    element("h2", {}, "Who are you?"),
    trouble,
    element("div", { class: "choices names" }, ...choices),
    self_join ? form : "",
    names.some(({ free }) => !free) ? element("p", { class: "soft" }, advice) : "",
  ];
}

function home({ tasks, words }) {
  const link = (task, text) => element("a", { href: `?task=${task}` }, text);
  const links = tasks.map(({ id, title, done }) => link(id, done ? `${title} (finished)` : title));
  if (words) links.unshift(link("words", `Practise my words (${words})`));
  return [
    element("h1", {}, "My work"),
    links.length ? element("div", { class: "choices" }, ...links) : element("p", {}, "There is nothing to do yet."),
    element("p", { class: "soft" }, "This link is only for you. Do not share it."),
  ];
}

look();
