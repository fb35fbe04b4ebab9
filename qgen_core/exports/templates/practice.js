"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector, root = document) => root.querySelector(selector);

// Marking

// As `is_among` in accepted.py.
function comparable(text) {
  const plain = text.normalize("NFC").replace(/[’‘ʼ´`]/g, "'").replace(/[‐‑–]/g, "-").trim().replace(/\s+/g, " ").toLowerCase();
  return plain.replace(/^[ "“”„«(]+|[ "“”»).,;:!?…]+$/g, "").replaceAll(", ", " ") || plain;
}

const gaps = all(".gap").map((element) => {
  const field = one("input, select", element);
  return {
    element,
    field,
    line: element.closest(".line"),
    note: document.getElementById(field.getAttribute("aria-describedby")),
    number: one(".number", element).textContent,
    accepted: JSON.parse(element.dataset.accepted), // none for an open question
    answer: element.dataset.answer,
    reason: element.dataset.reason,
    state: "", // or "right", "wrong", "shown"
    missed: false,
  };
});

const gapsOf = (line) => gaps.filter((gap) => gap.line === line);
const isDone = (gap) => gap.state === "right" || gap.state === "shown";
const accepts = (gap, text) =>
  gap.field.options ? gap.accepted.includes(text) : gap.accepted.map(comparable).includes(comparable(text));

function mark(gap, state, message) {
  gap.state = state;
  gap.missed ||= state === "wrong";
  gap.note.textContent = message;
  for (const element of [gap.element, gap.note]) {
    if (state) element.dataset.state = state;
    else delete element.dataset.state;
  }
  gap.field.setAttribute("aria-invalid", state === "wrong");
  // A list cannot be read-only, and disabling it would drop the keyboard's focus.
  if (gap.field.options) for (const option of gap.field.options) option.disabled = isDone(gap) && !option.selected;
  else gap.field.readOnly = isDone(gap);
}

function check(gap) {
  if (isDone(gap)) return;
  if (!gap.field.value.trim()) mark(gap, "", `Gap ${gap.number} is empty.`);
  else if (!gap.accepted.length) mark(gap, "shown", gap.answer ? `Compare with: ${gap.answer}` : "Show this answer to your teacher.");
  else if (accepts(gap, gap.field.value)) mark(gap, "right", `✓ Gap ${gap.number} is right. ${gap.reason}`);
  else mark(gap, "wrong", `✗ Gap ${gap.number} is not right. Try again.`);
}

function reveal(gap) {
  check(gap);
  if (isDone(gap)) return;
  gap.field.value = gap.accepted[0] ?? gap.answer;
  mark(gap, "shown", gap.answer ? `The answer to gap ${gap.number} is “${gap.answer}”. ${gap.reason}` : "Ask your teacher.");
}

function showProgress() {
  for (const line of all(".line")) {
    const open = gapsOf(line).filter((gap) => !isDone(gap));
    one(".reveal", line).hidden = !open.some((gap) => gap.missed || gap.note.textContent);
    for (const sound of all(".sound[data-waits]", line)) sound.hidden = open.length > 0;
  }
  const right = gaps.filter((gap) => gap.state === "right");
  const detail = document.createElement("small");
  detail.textContent = right.length ? `${right.filter((gap) => !gap.missed).length} at the first try` : "";
  one("#score").replaceChildren(`Score: ${right.length} / ${gaps.filter((gap) => gap.accepted.length).length} `, detail);
  all(".part").forEach(crossOutUsedWords);
}

function crossOutUsedWords(part) {
  const used = gaps.filter((gap) => part.contains(gap.element)).map((gap) => comparable(gap.field.value));
  for (const word of all(".bank li", part)) {
    const index = used.indexOf(comparable(word.textContent));
    word.classList.toggle("used", index >= 0);
    if (index >= 0) used.splice(index, 1);
  }
}

function clear(gap) {
  gap.field.value = "";
  gap.missed = false;
  mark(gap, "", "");
}

function act(action, someGaps) {
  someGaps.forEach(action);
  showProgress();
  document.dispatchEvent(new Event("answered"));
}

for (const gap of gaps) {
  gap.field.addEventListener("input", () => act(() => mark(gap, "", ""), [gap]));
  gap.field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !gap.field.options) act(check, [gap]);
  });
}
for (const line of all(".line")) {
  one(".check", line).addEventListener("click", () => act(check, gapsOf(line)));
  one(".reveal", line).addEventListener("click", () => {
    act(reveal, gapsOf(line));
    one(".check", line).focus();
  });
}
one("#check-all").addEventListener("click", () => act(check, gaps));
one("#restart").addEventListener("click", () => {
  if (!confirm("Clear all your answers and start again?")) return;
  act(clear, gaps);
  audio.pause();
  closePlayer();
  scrollTo(0, 0);
});
showProgress();

// Playing

const { media, youtube } = document.body.dataset;
const player = one("#player");
const video = one("video", player);
const frame = one("iframe", player);
const audio = new Audio();
let stopAt = Infinity;

function openPlayer(screen, link) {
  player.hidden = screen.hidden = false;
  one("a", player).hidden = !link;
  if (link) one("a", player).href = link.href;
}

function closePlayer() {
  video.pause();
  if (frame.src) frame.src = "about:blank";
  player.hidden = true;
}

function stopAtClipEnd() {
  if (video.currentTime >= stopAt) {
    video.pause();
    stopAt = Infinity;
  } else if (!video.paused) setTimeout(stopAtClipEnd, 30);
}

async function play({ clip, start, end }, link) {
  if (clip) {
    audio.src = clip;
    await audio.play();
  } else if (youtube) {
    const times = `start=${Math.floor(start)}&end=${Math.ceil(end)}`;
    frame.src = `https://www.youtube-nocookie.com/embed/${youtube}?${times}&autoplay=1&playsinline=1&rel=0`;
    openPlayer(frame, link);
  } else {
    if (!video.src || video.error) video.src = media;
    video.currentTime = start;
    stopAt = Number(end);
    openPlayer(video, link);
    await video.play();
  }
}

for (const button of all(".play")) {
  const line = button.closest(".line");
  const link = one(".sound a", line);
  // YouTube refuses to play inside a page that was opened as a file. The timed link still works.
  button.hidden = Boolean(youtube && !button.dataset.clip && location.protocol === "file:");
  button.addEventListener("click", async () => {
    one(".trouble", line).textContent = "";
    try {
      await play(button.dataset, link);
    } catch (error) {
      if (error.name === "AbortError") return; // another clip was started
      closePlayer();
      const advice = link ? "Use the link to the video." : "Check your connection, or tell your teacher.";
      one(".trouble", line).textContent = `This clip will not play here. ${advice}`;
    }
  });
}
video.addEventListener("playing", stopAtClipEnd);
one("button", player).addEventListener("click", closePlayer);
