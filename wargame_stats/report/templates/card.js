const odds = JSON.parse(document.getElementById("odds").textContent);
const field = id => document.getElementById(id);
const boxes = [...document.querySelectorAll("input[type=checkbox]")];
const MILLION = 1000000n;
const SCALE = 12n * MILLION;
const sum = values => values.reduce((total, value) => total + value, 0n);

// As in the odds command, commas part units. But a lone ",5" and the like is a decimal, as a keypad may have no point.
function commasListUnits(texts) {
  const listed = texts.filter(text => text.includes(","));
  const terms = listed.flatMap(text => text.split("+")).filter(term => term.includes(","));
  const decimal = text => text.includes("+") || /\b0,|,(0\d*|50?|25|75|33|66|67|\d{3})(?!\d)/.test(text);
  return terms.some(term => /, |\.|,[^/]*,|\/[^,]*,[^,]*\//.test(term.trim())) || !listed.some(decimal);
}

// Each unit's strength, in parts so fine that 3.3 against 1.1 is exactly 3:1; and how many units or steps there are,
// which a bare total leaves null. It is all null if the text is no force.
function force(text, commas) {
  const strengths = [];
  let count = 0;
  for (const term of text.toLowerCase().split(commas ? /[+,]/ : "+")) {
    const found = /^(?:([1-9]\d?) *[x×] *)?(\d{0,7})(?:[.,](\d{0,6}))?((?:\/[\d.]+)*)$/.exec(term.trim());
    if (!found || !(found[2] || found[3])) return null;
    const [, times = 1, whole, decimals = "", later] = found;
    strengths.push(...Array(Number(times)).fill(12n * (BigInt(whole || 0) * MILLION + BigInt(decimals.padEnd(6, "0")))));
    count += times * (odds.by_steps ? later.split("/").length : 1);
  }
  return { strengths, count: count > 1 || /[x×/]/i.test(text) ? count : null };
}

function strength({ strengths }, [top, bottom], fractions) {
  const exact = strengths.map(each => (each * BigInt(top)) / BigInt(bottom));
  if (fractions === "keep" || top === bottom) return sum(exact);
  return sum(exact.map(each => ((each + (fractions === "up" ? SCALE - 1n : 0n)) / SCALE) * SCALE));
}

// The mean of one figure over the results, in lowest terms.
function mean(results, valueOf) {
  let [top, bottom] = [0n, 1n];
  for (const [, , chance, code] of results) {
    const [n, d = 1n] = chance.split("/").map(BigInt);
    [top, bottom] = [top * d + n * BigInt(valueOf(code)) * bottom, bottom * d];
  }
  let [a, b] = [top, bottom];
  while (b) [a, b] = [b, a % b];
  return bottom === a ? `${top / a}` : `${top / a}/${bottom / a}`;
}

function figureText(fraction, isLoss) {
  const [top, bottom = 1] = fraction.split("/").map(Number);
  if (isLoss) return (top / bottom).toFixed(2);
  const text = ((100 * top) / bottom).toFixed(bottom === 1 ? 0 : 1);
  return `${text === "0.0" ? "<0.1" : text === "100.0" ? ">99.9" : text}%`;
}

// The rows of the figures that are the same for every number of units that the sides may have, and a note.
function figures(results, forces) {
  if (results.some(([, , , code]) => !odds.effects[code])) return [[], ""];
  const counts = ["attacking", "defending"].map((id, side) =>
    odds.counted ? Number(field(id).value) || forces[side].count || odds.stated[side] : 1);
  const [ours, theirs] = counts.map((count, side) => {
    const every = [...Array(odds.most + 1 - odds.fewest[side]).keys()];
    return every.includes(count - odds.fewest[side]) ? [count - odds.fewest[side]] : every.filter(i => !(count > odds.most) || i >= every.length - 2);
  });
  const rows = [], open = [];
  odds.figures.forEach(([name, isLoss], i) => {
    const values = new Set(ours.flatMap(a => theirs.map(d => mean(results, code => odds.effects[code][a][d][i]))));
    const [value] = values;
    values.size === 1 ? rows.push([name, figureText(value, isLoss), value]) : open.push(name);
  });
  const counted = odds.counted ? ` Attacking ${odds.counted}: ${counts[0] ?? "not given"}; defending: ${counts[1] ?? "not given"}.` : "";
  const wanted = open.length ? ` Left out, as they depend on those numbers: ${open.join(", ")}. Choose the numbers above, or type each unit, as in 10+9+7.` : "";
  return [rows, odds.counting + counted + wanted];
}

// A heading, the rows of results and figures, and a note.
function answer() {
  const variant = odds.variants[`${field("terrain").selectedIndex}/${boxes.map(box => Number(box.checked)).join("")}`];
  const texts = [field("attack").value, odds.kind === "firepower" ? "0" : field("defense").value];
  const forces = texts.map(text => force(text, commasListUnits(texts)));
  if (forces.includes(null)) return ["Enter the strengths."];
  const rounded = side => variant.fractions !== "keep" && variant.multipliers[side][1] !== "1";
  if (forces.some((each, side) => rounded(side) && !each.count)) return ["Each unit is rounded by itself here. Type them as 4+3, or 1x7 for one."];
  const [attack, defense] = forces.map((each, side) => strength(each, variant.multipliers[side], variant.fractions));
  const divides = odds.kind === "ratio" || odds.kind === "percentage";
  if (divides && (!attack || (!defense && !variant.walkover))) return ["Give strengths above 0."];
  const [top, bottom] = divides ? [attack * (odds.kind === "ratio" ? 1n : 100n), defense] : [attack - defense, SCALE];
  const lead = (numerator, denominator) => top * BigInt(denominator) - BigInt(numerator) * bottom;
  if (variant.overlaps.some(([a, b, c, d]) => lead(a, b) >= 0n && lead(c, d) <= 0n)) return ["Two columns claim these strengths."];
  const rung = variant.rungs.filter(([n, d, inclusive]) => lead(n, d) > 0n || (inclusive && lead(n, d) === 0n)).length;
  const position = variant.positions[variant.reached[rung][field("shift").selectedIndex]];
  if (!position) return ["No attack is allowed."];
  const found = odds.answers[position.answers[field("drm").selectedIndex]];
  if (!found) return [`Column ${position.label} has a roll with two results or none.`];
  return [`Column ${position.label}${variant.implied ? `, with ${variant.implied}` : ""}`, found.map(row => row.slice(0, 3)), ...figures(found, forces)];
}

function show(event) {
  if (!odds.together && boxes.includes(event?.target)) boxes.forEach(box => (box.checked &&= box === event.target));
  const [heading, results = [], figureRows = [], note = ""] = answer();
  field("column").textContent = heading;
  field("counting").textContent = note;
  for (const [id, rows] of [["results", results], ["figures", figureRows]]) {
    field(id).replaceChildren();
    for (const texts of rows) {
      const row = field(id).insertRow();
      for (const text of texts) row.insertCell().textContent = text;
    }
  }
}

document.forms[0].oninput = show;
document.forms[0].onsubmit = event => event.preventDefault();
show();
