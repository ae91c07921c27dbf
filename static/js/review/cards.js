// The candidates' cards, fetched ahead so that the next one appears at once.

import { get } from "../http.js";

const FRESH_MS = 120_000;

export class Cards {
  constructor(url) {
    this.url = url;
    this.cache = new Map();
  }

  /** Gives `{ html, loading }`. `html` is there once the card has arrived, and `loading` resolves to it or to null. */
  get(term) {
    let card = this.cache.get(term);
    if (!card || Date.now() - card.time > FRESH_MS) {
      // An old copy is shown while the new one is on its way.
      card = { time: Date.now(), html: card?.html };
      card.loading = get(`${this.url}&term=${encodeURIComponent(term)}`)
        .then((response) => (response.ok ? response.text() : Promise.reject()))
        .then((html) => (card.html = html))
        .catch(() => {
          this.forget(term);
          return null;
        });
      this.cache.set(term, card);
    }
    return card;
  }

  forget(term) {
    this.cache.delete(term);
  }
}
