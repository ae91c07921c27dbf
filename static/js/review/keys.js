// Single-key commands that stay out of the way of typing, an IME and the browser's own shortcuts.

const COMMANDS = {
  a: "accept", r: "reject", h: "hold", s: "next", w: "explain", u: "undo", z: "undo", e: "edit", n: "add",
  j: "down", k: "up", arrowdown: "down", arrowup: "up", c: "concordance", f: "family", x: "cite", v: "verb",
  1: "reason1", 2: "reason2", 3: "reason3", 4: "reason4", "/": "search", "?": "help", enter: "proceed",
};
const REPEATABLE = ["down", "up"];

function keyOf(event) {
  const key = event.key.normalize("NFKC").toLowerCase();
  if (key in COMMANDS || /^[ -~]$/.test(key)) return key;
  // With an IME or a kana layout on, the key's position is all that is reported.
  if (event.code === "Slash") return event.shiftKey ? "?" : "/";
  return event.code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
}

export function listenForKeys(run) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const isBusy = target.closest("input, textarea, select, .menu[open]") || document.querySelector("dialog[open], :popover-open");
    if (isBusy || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = COMMANDS[keyOf(event)];
    const isNative = (command === "proceed" && target.closest("a, button, summary")) || (event.key.startsWith("Arrow") && target.id === "card");
    if (!command || isNative) return;
    event.preventDefault();
    // A key that is held down must not decide a whole round.
    if (!event.repeat || REPEATABLE.includes(command)) run(command);
  });
}
