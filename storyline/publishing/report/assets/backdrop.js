// What lies under the map's places: shores, the photos' positions, and streets if they are asked for.
"use strict";

// Leaflet takes a credit as HTML.
const asHtml = (text) => element("span", {}, text).innerHTML;

class Backdrop {
  constructor(map, { spots, shores }) {
    this.map = map;
    L.control.attribution({ prefix: false, position: "bottomleft" }).addTo(map);
    map.createPane("shores").style.zIndex = 100;
    map.createPane("spots").style.zIndex = 300;
    const style = { renderer: L.canvas({ pane: "spots" }), radius: 1.6, stroke: false, fillColor: "#93a3ad", fillOpacity: 0.4, interactive: false };
    for (const spot of spots) L.circleMarker(spot, style).addTo(map);
    this.sheets = shores.sheets.map((sheet) => this.sheet(sheet, shores.credit));
    this.offerStreets(byId("basemap"));
    map.on("moveend", () => this.chooseSheet());
    this.chooseSheet();
  }

  sheet({ box: [west, south, east, north], rings, finest_scale: finestScale }, credit) {
    const bounds = L.latLngBounds([south, west], [north, east]), renderer = L.canvas({ pane: "shores" });
    const fills = [themeColour("land"), themeColour("water")];
    const style = (isWater) => ({ renderer, stroke: false, fillColor: fills[Number(isWater)], fillOpacity: 1, interactive: false });
    const parts = [L.rectangle(bounds, style(true)), ...rings.map(([isWater, corners]) => L.polygon(corners, style(isWater)))];
    return { bounds, finestScale, layer: L.layerGroup(parts, { attribution: asHtml(credit) }) };
  }

  /** The finest that covers the view, unless it is too coarse for the scale. The last is the world. */
  chooseSheet() {
    const metresPerPixel = this.map.distance(...[[0, 0], [1, 0]].map((step) => this.map.containerPointToLatLng(this.map.getSize().divideBy(2).add(step))));
    const covering = this.sheets.find(({ bounds }) => bounds.contains(this.map.getBounds())) ?? this.sheets.at(-1);
    const isFit = metresPerPixel >= covering.finestScale && !byId("basemap").checked;
    for (const sheet of this.sheets) isFit && sheet === covering ? sheet.layer.addTo(this.map) : sheet.layer.remove();
  }

  offerStreets(toggle) {
    const tiles = L.tileLayer(toggle.dataset.tiles, { maxZoom: 19, referrerPolicy: "origin", attribution: asHtml(toggle.dataset.credit) });
    tiles.on("tileerror tileload", ({ type }) => (byId("no-tiles").hidden = type === "tileload"));
    toggle.onchange = () => {
      toggle.checked ? tiles.addTo(this.map) : tiles.remove();
      byId("no-tiles").hidden = true;
      this.chooseSheet();
    };
  }
}
