// Follows a corpus's first analysis, and opens the queue when it is ready.

async function look() {
  const response = await fetch(location.href).catch(() => null);
  if (response) {
    const waiting = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("waiting");
    if (!waiting) return location.reload();
    document.getElementById("waiting").replaceWith(waiting);
  }
  setTimeout(look, 500);
}

look();
