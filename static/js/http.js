// Requests to our own server.

export function csrfToken() {
  // Read each time, as signing in again in another tab replaces it.
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

// Makes the server answer a lapsed session with 401, and not with the sign-in page.
const FROM_SCRIPT = { "X-Requested-With": "fetch" };
const TIMEOUT_MS = 20_000;

export function get(url) {
  return fetch(url, { headers: FROM_SCRIPT, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

/** Sends form data as it is, and anything else as JSON. */
export function send(url, body, method = "POST") {
  const isForm = body instanceof FormData || body instanceof URLSearchParams;
  return fetch(url, {
    method,
    headers: { ...FROM_SCRIPT, "X-CSRFToken": csrfToken(), ...(isForm ? {} : { "Content-Type": "application/json" }) },
    body: isForm ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

export async function errorMessage(response) {
  const body = await response.json().catch(() => null);
  return body?.error?.message ?? `${response.status} ${response.statusText}`;
}

/** Fills the {names} in a translated string. */
export function format(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
