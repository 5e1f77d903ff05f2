const game = JSON.parse(document.getElementById("game").textContent);
const [map, under, over, slider] = ["map", "under", "over", "frame"].map(id => document.getElementById(id));
const pieces = new Map(game.pieces.map(piece => [piece.name, piece]));
const colourOf = side => game.colours[game.sides.indexOf(side)];

function add(parent, tag, attributes, text) {
  const element = document.createElementNS(map.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

// The position after a frame, and what happened in that frame.
function positionAfter(last) {
  const at = new Map(), control = new Map(), wear = new Map();
  let markers = [], trails, attacks, losses;
  for (const frame of game.frames.slice(0, last + 1)) {
    [trails, attacks, losses] = [[], [], []];
    for (const [kind, side, unit, hex, what, amount] of frame.events) {
      if (kind === "move") trails.push({ side, hexes: hex ? [hex] : [] });
      if (kind === "step") trails.at(-1).hexes.push(hex);
      if (kind === "retreat" || kind === "advance") trails.push({ side, hexes: [at.get(unit), hex] });
      if (kind === "attacker") attacks.push([at.get(unit), hex]);
      if (["place", "step", "retreat", "advance"].includes(kind)) at.set(unit, hex);
      if (kind === "eliminated") losses.push({ side, hex });
      if (kind === "eliminated" || kind === "exit") at.delete(unit);
      if (kind === "wear") wear.set(unit, amount);
      if (kind === "control") control.set(hex, side);
      if (kind === "marker" && amount > 0) markers.push({ side, hex, what });
      if (kind === "marker" && amount < 0) markers = markers.filter(m => m.hex !== hex || m.what !== what);
      if (kind === "clear") markers = markers.filter(marker => marker.what !== what);
    }
  }
  return { at, wear, control, markers, trails, attacks, losses };
}

function drawStacks(at, wear) {
  const stacks = new Map();
  for (const [name, hex] of at) stacks.set(hex, [...(stacks.get(hex) ?? []), pieces.get(name)]);
  for (const [hex, units] of stacks) {
    const [x, y] = game.hexes[hex], group = add(over, "g", { class: "stack" });
    add(group, "title", {}, [hex, ...units.map(u => `${u.name}: ${u.nationality} ${u.kind}, ${u.strength}`)].join("\n"));
    for (let layer = units.length - 1; layer >= 0; layer--) {
      const corner = -7 + 1.5 * layer - 0.75 * (units.length - 1);
      add(group, "rect", { x: x + corner, y: y + corner, width: 14, height: 14, rx: 1.5,
        fill: game.colours[units[0].side], stroke: "#fff", "stroke-width": 0.7 });
    }
    const shift = 0.75 * (units.length - 1), strength = units.reduce((sum, unit) => sum + unit.strength, 0);
    add(group, "text", { x: x - shift, y: y + 3.3 - shift, "font-size": 9, "font-weight": 600, fill: "#fff" }, strength);
    const worn = Math.max(...units.map(unit => wear.get(unit.name) ?? 0));
    if (worn) add(group, "text", { x: x + 7, y: y + 9, "font-size": 6.5, "font-weight": 700, stroke: "#ffe", "stroke-width": 2, "paint-order": "stroke" }, worn);
  }
}

function drawMarkers(markers) {
  const counts = new Map();
  for (const { side, hex, what } of markers) {
    const [x, y] = game.hexes[hex], below = counts.get(hex) ?? 0;
    counts.set(hex, below + 1);
    add(over, "text", { x, y: y - 6 - 5 * below, "font-size": 6, "font-weight": 700, fill: colourOf(side), stroke: "#ffe",
      "stroke-width": 2, "paint-order": "stroke", "pointer-events": "none" }, what.slice(0, 3).toUpperCase());
  }
}

function drawAttack([from, to]) {
  const [[x, y], [u, v]] = [game.hexes[from], game.hexes[to]], angle = Math.atan2(v - y, u - x) * 180 / Math.PI;
  add(over, "path", { d: "M-3-3.5L3.5 0-3 3.5z", transform: `translate(${(x + u) / 2} ${(y + v) / 2}) rotate(${angle})`,
    stroke: "#fff", "stroke-width": 0.5 });
}

function show(index) {
  slider.value = index = Math.max(0, Math.min(game.frames.length - 1, index));
  const { at, wear, control, markers, trails, attacks, losses } = positionAfter(index);
  under.replaceChildren();
  over.replaceChildren();
  for (const [hex, side] of control) {
    if (side !== game.sides[game.home[hex]]) add(under, "path", { d: `M${game.hexes[hex]}${game.hexagon}`, fill: colourOf(side), opacity: 0.16 });
  }
  for (const { side, hexes } of trails) {
    add(under, "polyline", { points: hexes.map(hex => game.hexes[hex]).join(" "), fill: "none", stroke: colourOf(side),
      "stroke-width": 1.5, opacity: 0.45, "stroke-linejoin": "round" });
  }
  drawStacks(at, wear);
  drawMarkers(markers);
  attacks.forEach(drawAttack);
  for (const { side, hex } of losses) {
    for (const [stroke, width] of [["#fff", 3.5], [colourOf(side), 1.8]]) {
      add(over, "path", { d: `M${game.hexes[hex]}m3 3l6 6m0-6l-6 6`, stroke, "stroke-width": width, "stroke-linecap": "round" });
    }
  }
  document.getElementById("title").textContent = game.frames[index].title;
  document.getElementById("lines").textContent = game.frames[index].lines.join("\n");
}

const current = () => Number(slider.value);
const endOfTurn = turn => game.frames.findLastIndex(frame => frame.turn <= turn);
const view = map.viewBox.baseVal, whole = view.width;

function zoom(factor, x = view.x + view.width / 2, y = view.y + view.height / 2) {
  factor = Math.min(Math.max(factor, 100 / view.width), whole / view.width);
  Object.assign(view, { x: x - (x - view.x) * factor, y: y - (y - view.y) * factor, width: view.width * factor, height: view.height * factor });
  if (view.width > whole - 1) view.x = view.y = 0;
  document.getElementById("numbers").style.display = view.width < whole / 1.8 ? "" : "none";
}

const buttons = {
  back: () => show(current() - 1),
  forward: () => show(current() + 1),
  "turn-back": () => show(endOfTurn(game.frames[current()].turn - 1)),
  "turn-forward": () => show(endOfTurn(game.frames[Math.min(current() + 1, slider.max)].turn)),
  "zoom-in": () => zoom(1 / 1.5),
  "zoom-out": () => zoom(1.5),
};
for (const [id, action] of Object.entries(buttons)) document.getElementById(id).onclick = action;
slider.max = game.frames.length - 1;
slider.oninput = () => show(current());
document.onkeydown = event => {
  if (event.target !== slider) ({ ArrowLeft: buttons.back, ArrowRight: buttons.forward })[event.key]?.();
};
map.onwheel = event => {
  event.preventDefault();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  zoom(event.deltaY > 0 ? 1.2 : 1 / 1.2, point.x, point.y);
};
map.onpointermove = event => {
  if (!event.buttons) return;
  view.x -= event.movementX / map.getScreenCTM().a;
  view.y -= event.movementY / map.getScreenCTM().a;
};
for (const [hex, [x, y]] of Object.entries(game.hexes)) add(document.getElementById("numbers"), "text", { x, y: y - 6 }, hex);
zoom(1);
show(0);
