// Finds a codeword by any part of its name, in any case and with any accents.
"use strict";

const MOST_MATCHES = 8;

const folded = (text) => text.normalize("NFKD").toUpperCase().replace(/\p{M}/gu, "").replaceAll("’", "'");

class Search {
  constructor(views, choose) {
    this.entries = views.flatMap((view) => view.nodes.map((node) => ({ node, key: folded(node.label) })));
    this.choose = choose;
    const input = byId("find");
    input.oninput = input.onfocus = () => this.find(input.value);
    input.onblur = () => this.open(false);
    input.onkeydown = (event) => this.press(event);
    // The list would close before a click on it ends.
    byId("matches").onmousedown = (event) => event.preventDefault();
  }

  find(text) {
    const wanted = folded(text).trim(), words = wanted.split(/\s+/);
    const found = this.entries.filter(({ key }) => words.every((word) => key.includes(word)));
    found.sort((a, b) => (b.key === wanted) - (a.key === wanted));
    this.matches = found.slice(0, MOST_MATCHES).map(({ node }) => node);
    const options = this.matches.map((node, index) =>
      element("li", { id: `match-${index}`, role: "option", onclick: () => this.take(node) },
        node.name, element("span", { className: "note" }, ` ${node.view.noun} · ${people(node.users)}`)));
    const rest = found.length - options.length;
    const remark = !found.length ? `Nothing matches “${text.trim()}”.` : rest ? `${number(rest)} more. Type more of the name.` : "";
    byId("matches").replaceChildren(...options, ...(remark ? [element("li", { className: "note" }, remark)] : []));
    this.mark(0);
    this.open(Boolean(wanted));
  }

  open(isOpen) {
    byId("matches").hidden = !isOpen;
    byId("find").ariaExpanded = String(isOpen);
  }

  mark(index) {
    this.marked = index;
    byId("matches").querySelectorAll("[role=option]").forEach((option, place) => (option.ariaSelected = String(place === index)));
    byId("find").setAttribute("aria-activedescendant", `match-${index}`);
  }

  press(event) {
    if (event.key === "Escape") this.open(false);
    if (byId("matches").hidden || !this.matches.length || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: this.matches.length - 1 }[event.key];
    if (step !== undefined) {
      event.preventDefault();
      this.mark((this.marked + step) % this.matches.length);
    }
    if (event.key === "Enter") this.take(this.matches[this.marked]);
  }

  take(node) {
    byId("find").value = "";
    // This also puts a phone's keyboard away.
    byId("find").blur();
    this.choose(node);
  }
}
