// Decisions on their way to the server. They are sent in order, and kept in localStorage until it has them.

import { errorMessage, send } from "../http.js";

const RETRY_MS = 5000;

export class Outbox {
  /** `on` has `saved(letter, result)`, `refused(letter, message)` and `changed()`. */
  constructor(owner, on) {
    // A key for each letter, so that two tabs never overwrite each other's.
    this.prefix = `outbox ${JSON.stringify(owner)} `;
    this.on = on;
    this.failure = null;
    this.sending = null;
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).sort();
    this.letters = stored.map((key) => JSON.parse(localStorage.getItem(key)));
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => this.letters.length && event.preventDefault());
  }

  add(url, body) {
    // The server records a request id once, however often it is sent.
    this.clock = Math.max(Date.now(), (this.clock ?? 0) + 1);
    const request = `${this.clock}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    const letter = { url, body: { ...body, request } };
    this.letters.push(letter);
    try {
      localStorage.setItem(this.prefix + request, JSON.stringify(letter));
    } catch {
      // Storage is full or switched off. The letter is still sent, and leaving the page asks first if that fails.
    }
    this.flush();
    return letter;
  }

  /** Resolves when everything is sent, or sending has failed. */
  flush() {
    this.on.changed();
    this.sending ??= this.sendAll().finally(() => {
      this.sending = null;
      this.on.changed();
    });
    return this.sending;
  }

  async sendAll() {
    clearTimeout(this.retry);
    while (this.letters.length) {
      const [letter] = this.letters;
      const response = await send(letter.url, letter.body).catch(() => null);
      const result = response?.ok ? await response.json().catch(() => null) : null;
      // Only the API's own refusal is final. Anything else may be a proxy, a restart or a lapsed session.
      const isRefused = [400, 409].includes(response?.status) && response.headers.get("Content-Type") === "application/json";
      if (!result && !isRefused) {
        this.failure = { signedOut: response?.status === 401, message: response ? await errorMessage(response) : "" };
        this.retry = setTimeout(() => this.flush(), RETRY_MS);
        return;
      }
      this.failure = null;
      this.letters.shift();
      localStorage.removeItem(this.prefix + letter.body.request);
      if (result) this.on.saved(letter, result);
      else this.on.refused(letter, await errorMessage(response));
    }
  }
}
