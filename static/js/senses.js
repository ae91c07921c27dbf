// The popover that explains a verb's sense in an example sentence, and corrects it.

import { errorMessage, send } from "./http.js";

const GAP = 8;

const popover = Object.assign(document.createElement("div"), { id: "sense-popover", popover: "auto", role: "dialog", tabIndex: -1 });
document.body.append(popover);
// The example's list item, and where the verb starts in it.
let shown = null;
let isSaving = false;

const labelOf = ({ item, start }) => item.querySelector(`.sense[data-verb-at="${start}"]`);
const listOf = (item) => item.closest(".examples").dataset;

async function fragment(url, item, fields) {
  const response = await send(url, new URLSearchParams({ ...item.dataset, corpus: listOf(item).corpus, ...fields })).catch(() => null);
  return response?.ok ? response.text() : null;
}

async function open(label) {
  if (shown) labelOf(shown)?.removeAttribute("aria-expanded");
  shown = { item: label.closest("li"), start: label.dataset.verbAt };
  label.scrollIntoView({ block: "nearest" });
  // It opens before its content arrives, so that a quick digit cannot reject the candidate.
  popover.textContent = "…";
  popover.ariaLabel = label.dataset.verb;
  popover.togglePopover(true);
  label.ariaExpanded = "true";
  place();
  popover.focus();
  await explain(shown);
}

async function explain(use) {
  const html = await fragment(listOf(use.item).popover, use.item, { start: use.start });
  if (use !== shown || !popover.matches(":popover-open")) return;
  if (html) popover.innerHTML = html;
  else popover.textContent = listOf(use.item).failed;
  place();
  (popover.querySelector("[aria-pressed=true]:enabled") ?? popover).focus();
}

/** Below the sentence or above it, so that it stays readable, and failing that wherever it fits. */
function place() {
  const around = shown.item.querySelector(".labelled").getBoundingClientRect();
  const { left } = (labelOf(shown) ?? shown.item).getBoundingClientRect();
  popover.style.maxHeight = `${innerHeight - 2 * GAP}px`;
  const { offsetWidth: width, offsetHeight: height } = popover;
  const [lowest, rightmost] = [innerHeight - height - GAP, innerWidth - width - GAP];
  const top = [around.bottom + GAP, around.top - height - GAP].find((y) => y >= GAP && y <= lowest);
  popover.style.top = `${top ?? Math.max(GAP, Math.min(around.top, lowest))}px`;
  popover.style.left = `${Math.max(GAP, Math.min(top ? left : around.right + GAP, rightmost))}px`;
}

async function save(button) {
  if (isSaving) return;
  const use = shown;
  const { verb } = labelOf(use).dataset;
  isSaving = true;
  const body = { text: use.item.dataset.text, start: use.start, sense: button.dataset.sense };
  const response = await send(button.dataset.send, body).catch(() => null);
  isSaving = false;
  if (!response?.ok) return complain(response ? await errorMessage(response) : listOf(use.item).offline);
  // The verb has been trained again, which can change its label on any card that was fetched ahead.
  for (const { dataset } of document.querySelectorAll("[data-term]")) {
    document.dispatchEvent(new CustomEvent("card-changed", { detail: dataset.term }));
  }
  const label = `.sense[data-verb="${CSS.escape(verb)}"]`;
  await Promise.all([explain(use), relabel(label)]);
  // A verb with many examples is pending until the explanation has trained it.
  await relabel(`${label}.pending`);
}

async function relabel(label) {
  for (const item of document.querySelectorAll(`.examples > li:has(${label})`)) {
    const html = await fragment(listOf(item).sentence, item);
    if (html) item.querySelector(".labelled").outerHTML = html;
  }
  if (popover.matches(":popover-open")) labelOf(shown)?.setAttribute("aria-expanded", "true");
}

function complain(message) {
  const notice = popover.matches(":popover-open") && popover.querySelector("[role=alert]");
  if (notice) Object.assign(notice, { textContent: message, hidden: false });
  else alert(message);
}

function openNext() {
  const labels = [...shown.item.parentElement.querySelectorAll(".sense")];
  open(labels[(labels.indexOf(labelOf(shown)) + 1) % labels.length]);
}

document.addEventListener("click", ({ target, detail: clicks }) => {
  const verb = target.closest("[data-verb-at]");
  // Selecting text across a verb is not a click on it.
  if (verb && (verb.matches(".sense") || getSelection().isCollapsed)) open(labelOf({ item: verb.closest("li"), start: verb.dataset.verbAt }));
  const choice = target.closest("#sense-popover [data-send]");
  // The senses change places after a correction, so the second half of a double click could hit another.
  if (choice && clicks < 2) save(choice);
});

popover.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // With an IME or a kana layout on, the key's position is all that is reported.
  const key = /^[a-z\d]$/i.test(event.key) ? event.key.toUpperCase() : event.code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const choices = [...popover.querySelectorAll(".rivals button")];
    choices.at((choices.indexOf(event.target) + step) % choices.length)?.focus();
  } else if (!key) return;
  else if (event.repeat) return event.preventDefault();
  else if (key === "V") openNext();
  else popover.querySelector(`[data-key="${key}"]`)?.click();
  event.preventDefault();
});

popover.addEventListener("toggle", () => {
  if (popover.matches(":popover-open")) return;
  const label = labelOf(shown);
  label?.removeAttribute("aria-expanded");
  if (document.activeElement === document.body || popover.contains(document.activeElement)) label?.focus();
});
popover.addEventListener("toggle", ({ target }) => target.matches("details") && place(), { capture: true });
