// What the page's scripts share.
"use strict";

const byId = (id) => document.getElementById(id);
const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

const number = (value) => value.toLocaleString("en");
const people = (count) => `${number(count)} ${count === 1 ? "person" : "people"}`;
const perCent = (share) => `${share || "<1"}%`;
const clock = (minute) => [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
const largest = (values) => values.reduce((most, value) => Math.max(most, value), 1);
const described = (flow) => `${flow.source.name} → ${flow.target.name}: ${people(flow.users)}`;

/** Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const note = (text) => element("p", { className: "note" }, text);

/** A name that chooses its codeword. */
function link(node, ...more) {
  const made = element("a", { href: `#show=${node.codeword_id}`, title: node.label }, node.name, ...more);
  made.dataset.node = node.codeword_id;
  return made;
}

function fillFigure(figure, photo) {
  figure.hidden = !photo.picture;
  if (photo.picture) {
    const image = element("img", { src: photo.picture, alt: `Photo by ${photo.photographer}` });
    figure.append(image, element("figcaption", {}, `${photo.photographer}\n${photo.license}`));
  }
  return figure;
}

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
