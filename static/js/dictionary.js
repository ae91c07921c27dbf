// Whoever types a reading has checked it.

const { reading, confirmed } = document.querySelector(".term-fields")?.closest("form").elements ?? {};
reading?.addEventListener("input", () => (confirmed.checked = true));
