// Copy buttons, and the parts of a page that load after it.

async function copy(button) {
  const source = document.getElementById(button.dataset.copies);
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = button.dataset.copied;
  } catch {
    // Over plain HTTP a page may not use the clipboard.
    getSelection().selectAllChildren(source);
    button.textContent = button.dataset.selected;
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copies]")) copy(target);
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ target }) => {
    const part = target.closest(".lazy");
    part.textContent = part.dataset.failed;
  });
}
