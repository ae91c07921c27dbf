// The round's list: its rows, their statuses and the cursor.

export class List {
  constructor(element, items, labels) {
    this.element = element;
    this.labels = labels;
    this.made = 0;
    this.current = null;
    element.append(...items.map((item) => this.makeRow(item)));
  }

  makeRow({ term, status = "undecided", score = "" }) {
    const row = document.createElement("div");
    row.id = `row-${this.made++}`;
    row.setAttribute("role", "option");
    row.ariaSelected = "false";
    Object.assign(row.dataset, { term, score });
    row.appendChild(document.createElement("span")).textContent = term;
    this.setStatus(row, status);
    return row;
  }

  get rows() {
    return [...this.element.children];
  }

  find(term) {
    return this.rows.find((row) => row.dataset.term === term);
  }

  /** A term from outside the round goes in above the cursor, so that deciding it leads back. */
  findOrAdd(term) {
    return this.find(term) ?? this.element.insertBefore(this.makeRow({ term }), this.current);
  }

  setStatus(row, status) {
    row.dataset.status = status;
    row.ariaLabel = `${row.dataset.term}, ${this.labels[status]}`;
  }

  select(row) {
    if (this.current) this.current.ariaSelected = "false";
    this.current = row;
    row.ariaSelected = "true";
    this.element.setAttribute("aria-activedescendant", row.id);
    row.scrollIntoView({ block: "nearest" });
  }

  /** The rows after the cursor that still have the status under review. */
  ahead(status) {
    const rows = this.rows;
    return rows.slice(rows.indexOf(this.current) + 1).filter((row) => status === "any" || row.dataset.status === status);
  }
}
