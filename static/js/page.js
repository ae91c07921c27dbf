// Small behaviours that any page can ask for with a data attribute.

const root = document.documentElement;

export function isComposing(event) {
  // Safari ends the composition before it sends the key that ended it, and only the key code tells.
  return event.isComposing || event.keyCode === 229;
}

function toggleTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  if (target.closest("[data-theme-toggle]")) toggleTheme();
  target.closest("[data-close]")?.closest("dialog").close();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of target.closest("table").querySelectorAll("tbody [type=checkbox]")) box.checked = target.checked;
  } else if (target.matches("[data-resets-view]")) {
    const dictionary = target.form.elements.dictionary?.value;
    location.search = new URLSearchParams({ [target.name]: target.value, ...(dictionary && { dictionary }) });
  } else if (target.matches("[data-submit]")) {
    target.form.requestSubmit();
  }
});

let isConfirmingText = false;

document.addEventListener("keydown", (event) => {
  if (isComposing(event)) {
    // The Enter that commits converted text must not also submit the form.
    isConfirmingText = true;
    setTimeout(() => (isConfirmingText = false));
    if (event.key === "Enter" && !event.isComposing) event.preventDefault();
  } else if (event.key === "Escape") {
    document.querySelector("details.menu[open] > summary")?.focus();
    closeMenus(null);
    if (!document.querySelector("dialog[open], :popover-open")) document.querySelector("[data-escape]")?.click();
  }
}, { capture: true });

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (isConfirmingText || (question && !confirm(question))) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// Keeps empty and default values out of the address.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches("[data-tidy-query]")) return;
  for (const control of target.elements) {
    if (control.name && control.value === (control.dataset.default ?? "")) formData.delete(control.name);
  }
});
