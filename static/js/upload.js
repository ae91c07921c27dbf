// The upload page: dropping files, previewing the first, and sending them with a progress bar.

import { csrfToken, errorMessage, format, send } from "./http.js";

const WHOLE_PREVIEW_BYTES = 20e6;
const PARTIAL_PREVIEW_BYTES = 1e6;

const byId = (id) => document.getElementById(id);
const form = byId("upload");
const { file: picker, name, language, encoding, text_column: column } = form.elements;
const zone = picker.closest(".drop-zone");
let latestPreview = 0;
let suggestedName = "";

function complain(message) {
  byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

function totalSize() {
  return [...picker.files].reduce((sum, file) => sum + file.size, 0);
}

function choose() {
  const [first] = picker.files;
  if (!first) return;
  byId("chosen").textContent = format(form.dataset.chosen, { count: picker.files.length, size: (totalSize() / 1e6).toFixed(2) });
  if (name && name.value === suggestedName) name.value = suggestedName = first.name.replace(/(\.\w{2,5})+$/, "").slice(0, 100);
  column.replaceChildren();
  complain("");
  preview(true);
}

async function preview(isNewFile) {
  const [file] = picker.files;
  if (!file) return;
  const body = new FormData();
  const partial = file.size > WHOLE_PREVIEW_BYTES;
  body.set("file", partial ? file.slice(0, PARTIAL_PREVIEW_BYTES) : file, file.name);
  body.set("partial", partial);
  body.set("encoding", encoding.value);
  body.set("text_column", column.value);
  const mine = ++latestPreview;
  const response = await send(form.dataset.preview, body).catch(() => null);
  const problem = response && !response.ok ? await errorMessage(response) : form.dataset.offline;
  const shown = response?.ok ? await response.json() : { name: file.name, note: problem, columns: [] };
  if (mine !== latestPreview) return;

  byId("preview-name").textContent = [shown.name, shown.encoding].filter(Boolean).join(" · ");
  byId("preview-text").textContent = shown.text || shown.note;
  byId("preview-text").classList.toggle("muted", !shown.text);
  if (shown.columns.length || isNewFile) {
    // The usual headings need no choice, which lets the other files of the upload use either.
    const option = (heading) => new Option(heading, /^(text|本文)$/i.test(heading) ? "" : heading, false, heading === shown.text_column);
    column.replaceChildren(...shown.columns.map(option));
    byId("column-field").hidden = !shown.columns.length;
  }
  if (isNewFile && language && shown.language) language.value = shown.language;
}

async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  // A folder gives its entries a batch at a time.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const child of batch) if (!child.name.startsWith(".")) files.push(...(await filesUnder(child)));
  }
  return files;
}

async function drop(event) {
  event.preventDefault();
  zone.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => (item.webkitGetAsEntry() ? filesUnder(item.webkitGetAsEntry()) : item.getAsFile()));
  const chosen = new DataTransfer();
  for (const file of (await Promise.all(dropped)).flat()) chosen.items.add(file);
  picker.files = chosen.files;
  choose();
}

function upload(event) {
  event.preventDefault();
  if (totalSize() > Number(form.dataset.limit)) return complain(form.dataset.tooLarge);
  // Unlike fetch, this reports how much has been sent.
  const request = new XMLHttpRequest();
  const setBusy = (busy) => {
    byId("send").disabled = busy;
    byId("sent").hidden = !busy;
  };
  request.open("POST", form.action);
  request.setRequestHeader("X-CSRFToken", csrfToken());
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (byId("sent").value = loaded / total);
  request.onloadend = () => {
    setBusy(false);
    if (request.status === 202) location.assign(request.response.page);
    else complain(request.response?.error?.message ?? form.dataset.offline);
  };
  complain("");
  setBusy(true);
  request.send(new FormData(form));
}

picker.addEventListener("change", choose);
for (const control of [encoding, column]) control.addEventListener("change", () => preview(false));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", drop);
form.addEventListener("submit", upload);
