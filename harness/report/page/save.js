// Saves a chart as an SVG file. Some charts are tables, so the file is traced from the page as drawn.

const PAINTS = ["fill", "stroke", "font-size", "font-weight"];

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

// A <text> for each line that the words fall on.
function traceText(node, at) {
  const style = getComputedStyle(node.parentElement), cursor = document.createRange(), lines = [];
  for (const {0: word, index} of node.data.matchAll(/[^\s,:=]*[,:=]? ?/g)) {
    cursor.setStart(node, index);
    cursor.setEnd(node, index + word.length);
    const box = cursor.getClientRects()[0];
    if (word && box && lines.at(-1)?.box.top === box.top) lines.at(-1).text += word;
    else if (word && box) lines.push({box, text: word});
  }
  return lines.map(({box, text}) => svg("text", {x: at(box).x, y: at(box).y + 0.8 * box.height, fill: style.color,
    "font-size": style.fontSize, "font-weight": style.fontWeight, "xml:space": "preserve"}, text));
}

function trace(node, at, paint) {
  if (node instanceof Text) return traceText(node, at);
  const style = getComputedStyle(node), place = at(node.getBoundingClientRect());
  if (style.display === "none") return [];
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
  const at = (box) => ({x: box.left - frame.left + figure.scrollLeft + margin, y: box.top - frame.top + margin, width: box.width, height: box.height});
  const paint = (colour) => colours.get(colour) ?? colours.set(colour, plainColour(colour)).get(colour);
  const page = getComputedStyle(document.body);
  return new XMLSerializer().serializeToString(svg("svg", {width, height, viewBox: `0 0 ${width} ${height}`, "font-family": page.fontFamily},
    svg("rect", {width, height, fill: page.backgroundColor}), trace(figure, at, paint)));
}

function saveable(figure, ...below) {
  const click = () => {
    const href = URL.createObjectURL(new Blob([svgOf(figure)], {type: "image/svg+xml"}));
    html("a", {href, download: `${figure.closest("section").id}.svg`}).click();
  };
  return html("div", {}, figure, html("button", {class: "save", click}, "Save as SVG"), below);
}
