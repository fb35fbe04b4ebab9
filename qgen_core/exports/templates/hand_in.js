// Keeps the answers over a reload, and makes the hand-in code as `write_hand_in` in codes.py does.

const handIn = one("#hand-in");
const recipe = JSON.parse(handIn.dataset.recipe);
const form = one("template", handIn).content;
const [nameField, code] = [one("input", form), one("#code", form)];
const storageKey = `qgen-practice-${recipe.fingerprint}-${recipe.version}`;

function digits(value, length) {
  return Array.from({ length }, (_, place) => recipe.alphabet[(value >> BigInt(5 * place)) & 31n]).join("");
}

function handInCode(name) {
  const firstTry = (gap) => (!gap.accepted.length ? 0n : gap.missed || gap.state === "shown" ? 1n : gap.state ? 2n : 0n);
  const marks = gaps.reduceRight((value, gap) => value * 3n + firstTry(gap), 0n);
  const body = digits(marks * 4n + BigInt(recipe.version), recipe.length);
  const letters = name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const sum = [...(letters + body)].reduce((total, c) => (total * recipe.base + c.codePointAt(0)) % recipe.prime, recipe.fingerprint);
  return letters && `${name}: ${(body + digits(BigInt(sum), 4)).match(/.{1,5}/g).join("-")}`;
}

// A browser may refuse storage to a file or a frame. The page then works as before, until it is reloaded.
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

function keep() {
  const answers = gaps.map((gap) => [gap.field.value, gap.state, gap.missed, gap.note.textContent]);
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify({ name: nameField.value, answers })));
  code.textContent = handInCode(nameField.value.trim());
}

const kept = withStorage((storage) => JSON.parse(storage.getItem(storageKey)));
nameField.value = kept?.name ?? "";
kept?.answers.forEach(([value, state, missed, note], place) => {
  gaps[place].field.value = value;
  mark(gaps[place], state, note);
  gaps[place].missed = missed;
});
showProgress();
document.addEventListener("answered", keep);
nameField.addEventListener("input", keep);
one("button", handIn).addEventListener("click", () => {
  act(check, gaps.filter((gap) => gap.field.value.trim()));
  handIn.replaceChildren(form);
  nameField.focus();
});
