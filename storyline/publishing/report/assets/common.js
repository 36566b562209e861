// The page's data, and what all charts share.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("charts").textContent);
const photos = new Map(Object.entries(JSON.parse(byId("photos").textContent)));

const INK = "#1d2733", MUTED = "#5f6b7a", ACCENT = "#1f6f8b", CHOSEN = "#d9622b";
const FONT = getComputedStyle(document.body).fontFamily;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const number = (value) => value.toLocaleString("en");
const counted = (count, one, many) => `${number(count)} ${count === 1 ? one : many}`;
const shorten = (text, length) =>
  [...text].length > length ? [...text].slice(0, length - 1).join("") + "…" : text;

/** Plotly reads some HTML in its labels, so users' text goes through this. */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const licence = (photo) => photo.license ?? "licence unknown";

function fillFigure(figure, photo) {
  figure.hidden = !photo.picture;
  if (photo.picture) {
    const image = element("img", { src: photo.picture, alt: `Photo by ${photo.photographer}` });
    figure.append(image, element("figcaption", {}, `${photo.photographer}\n${licence(photo)}`));
  }
  return figure;
}

function plot(id, traces, layout) {
  const shared = {
    font: { family: FONT, size: 12, color: INK },
    margin: { l: 0, r: 0, t: 0, b: 0 },
    showlegend: false,
    hoverlabel: { bgcolor: "#fff", bordercolor: MUTED, font: { family: FONT, color: INK } },
  };
  return Plotly.react(id, traces, { ...shared, ...layout }, { displayModeBar: false, responsive: true });
}
