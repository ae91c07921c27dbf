// The dialog that edits a term, with its boundary picker and its guesses of parts and readings.

import { get, send } from "../http.js";

const dialog = document.getElementById("editor");
let onSaved;
let latestGuess = 0;
let guessing = null;

export async function openEditor(url, saved) {
  const response = await get(url).catch(() => null);
  if (!response?.ok) return false;
  onSaved = saved;
  show(await response.text());
  return true;
}

function show(html) {
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("[aria-invalid=true]") ?? dialog.querySelector("[name=term]")).focus();
}

/** Spares what has been typed meanwhile, and a confirmed reading that still fits. */
function guess(form, keepParts, isRecut = false) {
  const { term, parts, reading, pos, confirmed, variants } = form.elements;
  const before = [parts.value, reading.value];
  const mine = ++latestGuess;
  const query = new URLSearchParams({ term: term.value, parts: keepParts ? parts.value : "" });
  guessing = get(`${form.dataset.guess}&${query}`).then(async (response) => {
    if (!response.ok || mine !== latestGuess) return;
    const guessed = await response.json();
    if (!keepParts && parts.value === before[0]) [parts.value, pos.value] = [guessed.parts, guessed.pos];
    const count = (text) => text.trim().split(/\s+/).length;
    const isKept = confirmed.checked && !isRecut && count(reading.value) === count(parts.value);
    if (reading.value === before[1] && !isKept) [reading.value, confirmed.checked] = [guessed.reading, false];
    // The spellings of one cut are not spellings of another. Those of a saved term are the editor's own.
    const isDraft = !form.elements.revision.value && !variants.dataset.typed;
    if (!keepParts && isDraft) variants.value = guessed.variants;
  }).catch(() => {});
}

function moveBoundary(chip) {
  const chips = [...chip.parentElement.children];
  const inside = chips.filter((each) => each.ariaPressed === "true").map((each) => chips.indexOf(each));
  let [first, last] = [inside[0], inside.at(-1)];
  const chosen = chips.indexOf(chip);
  if (chosen < first || chosen > last) [first, last] = [Math.min(first, chosen), Math.max(last, chosen)];
  else if (first === last) return;
  else if (chosen - first < last - chosen) first = chosen + 1;
  else last = chosen - 1;
  chips.forEach((each, index) => (each.ariaPressed = first <= index && index <= last));
  const { form } = chip;
  form.elements.term.value = chips.slice(first, last + 1).map((each) => each.textContent).join(form.dataset.separator);
  guess(form, false, true);
}

function edited(event) {
  const { name, form } = event.target;
  if (event.isComposing) return;
  if (name === "term" || name === "parts") guess(form, name === "parts");
  if (name === "variants") event.target.dataset.typed = "true";
  if (name === "reading") form.elements.confirmed.checked = true;
}

async function submit(event) {
  event.preventDefault();
  const form = event.target;
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await guessing;
  const response = await send(form.action, new FormData(form, event.submitter)).catch(() => null);
  form.ariaBusy = null;
  if (response?.ok) {
    const result = await response.json();
    dialog.close();
    onSaved(result);
  } else if (response?.status === 422) {
    show(await response.text());
  } else {
    Object.assign(form.querySelector("[data-problem]"), { textContent: form.dataset.offline, hidden: false });
  }
}

dialog.addEventListener("click", ({ target }) => target.matches(".boundary .chip") && moveBoundary(target));
dialog.addEventListener("input", edited);
dialog.addEventListener("compositionend", edited);
dialog.addEventListener("submit", submit);
