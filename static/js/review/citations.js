// The star that saves an example as a citation, or removes it again.

import { errorMessage, send } from "../http.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".cite");
  if (!button || button.ariaBusy) return;
  const { citations, term, corpus } = button.closest(".examples").dataset;
  const saved = button.dataset.citation;
  button.ariaBusy = "true";
  const sending = saved ? send(`${citations}${saved}/`, {}, "DELETE") : send(citations, { term, corpus, ...button.closest("li").dataset });
  const response = await sending.catch(() => null);
  button.ariaBusy = null;
  if (!response?.ok) return alert(response ? await errorMessage(response) : button.closest(".examples").dataset.offline);
  button.dataset.citation = saved ? "" : (await response.json()).id;
  button.ariaPressed = !saved;
  document.dispatchEvent(new CustomEvent("card-changed", { detail: term }));
});
