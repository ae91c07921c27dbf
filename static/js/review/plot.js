// The plot of mediocrity against frequency: a point names itself, and opens its candidate.

const plot = document.getElementById("plot");
const label = document.getElementById("plot-label");

plot?.addEventListener("pointerover", ({ target }) => {
  label.textContent = target.dataset.term ?? "";
  if (!target.dataset.term) return;
  label.setAttribute("x", target.getAttribute("cx"));
  label.setAttribute("y", target.getAttribute("cy") - 10);
});

plot?.addEventListener("click", ({ target }) => {
  if (target.dataset.term) location.assign(`${plot.dataset.review}&term=${encodeURIComponent(target.dataset.term)}`);
});
