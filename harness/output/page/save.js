// Saves a chart as an SVG file. Some charts are tables, so the file is traced from the page as drawn.

const PAINTS = ["fill", "stroke", "font-size", "font-weight", "text-anchor"];

// Any CSS colour in the form that every SVG reader knows.
function plainColour(colour) {
  const context = html("canvas", {width: 1, height: 1}).getContext("2d");
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha > 0 ? `rgb(${red}, ${green}, ${blue})` : "none";
}

function traceDrawing(drawing, place) {
  const copy = drawing.cloneNode(true), copies = [...copy.querySelectorAll("*")];
  drawing.querySelectorAll("*").forEach((part, index) => {
    const style = getComputedStyle(part);
    copies[index].removeAttribute("style");
    for (const name of PAINTS) copies[index].setAttribute(name, style.getPropertyValue(name).replace(/currentcolor/i, style.color));
  });
  return fill(copy, place, []);
}

// A <text> for each line that the letters fall on.
function traceText(node, at) {
  const style = getComputedStyle(node.parentElement), cursor = document.createRange(), lines = [];
  for (const {0: letter, index} of node.data.matchAll(/./gsu)) {
    cursor.setStart(node, index);
    cursor.setEnd(node, index + letter.length);
    const box = cursor.getBoundingClientRect(), line = lines.at(-1);
    if (!line || (box.width > 0 && box.top > line.box.top + box.height / 2)) lines.push({box, text: letter});
    else Object.assign(line, {box: box.width > 0 && box.left < line.box.left ? box : line.box, text: line.text + letter});
  }
  return lines.map(({box, text}) => svg("text", {x: at(box).x, y: at(box).y + 0.8 * box.height, fill: style.color,
    "font-size": style.fontSize, "font-weight": style.fontWeight, "xml:space": "preserve"}, text));
}

function trace(node, at, paint) {
  if (node instanceof Text) return traceText(node, at);
  const style = getComputedStyle(node), place = at(node.getBoundingClientRect());
  if (style.display === "none" || node.matches(".controls")) return [];
  if (node instanceof SVGElement) return traceDrawing(node, place);
  if (node instanceof HTMLCanvasElement) return svg("image", {...place, href: node.toDataURL(), style: "image-rendering: pixelated"});
  const ground = paint(style.backgroundColor), isRound = style.borderRadius === "50%";
  const edge = parseFloat(style.borderLeftWidth) > 0 && node.tagName === "I" && paint(style.borderLeftColor);
  return [
    (ground !== "none" || edge) && svg("rect", {...place, rx: isRound ? place.width : 0,
      fill: edge && !isRound ? edge : ground, stroke: (isRound && edge) || "none"}),
    [...node.childNodes].map((child) => trace(child, at, paint))];
}

function svgOf(figure) {
  const frame = figure.getBoundingClientRect(), margin = 16, colours = new Map();
  const width = figure.scrollWidth + 2 * margin, height = Math.ceil(frame.height) + 2 * margin;
  const at = (box) => ({x: box.left - frame.left + margin, y: box.top - frame.top + margin, width: box.width, height: box.height});
  const paint = (colour) => colours.get(colour) ?? colours.set(colour, plainColour(colour)).get(colour);
  const page = getComputedStyle(document.body);
  return new XMLSerializer().serializeToString(svg("svg", {width, height, viewBox: `0 0 ${width} ${height}`, "font-family": page.fontFamily},
    svg("rect", {width, height, fill: page.backgroundColor}), trace(figure, at, paint)));
}

// The file is as wide as a desktop's page, and is headed by all that says what the figure shows.
function save(figure) {
  const titles = [], scrolled = scrollY;
  for (let own = figure; (own = own.parentElement.closest("[data-title]")); ) titles.unshift(own.dataset.title);
  const heading = html("h3", {}, titles.map((title, index) => [index > 0 && " · ", isolated(title)]));
  figure.prepend(heading);
  figure.classList.add("saving");
  layOut(1240);
  const href = URL.createObjectURL(new Blob([svgOf(figure)], {type: "image/svg+xml"}));
  heading.remove();
  figure.classList.remove("saving");
  layOut();
  scrollTo(scrollX, scrolled);
  html("a", {href, download: `${figure.closest("section").id}.svg`}).click();
}

function saveable(...parts) {
  const figure = html("figure", {}, parts);
  return html("div", {}, figure, html("button", {class: "save controls", click: () => save(figure)}, "Save as SVG"));
}
