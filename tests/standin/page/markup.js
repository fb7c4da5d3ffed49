import { Roll } from "./dice.js";
import { fromUuidSync } from "./document.js";

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);

function inert(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html });
}

export function elementFrom(html) {
  return document.adoptNode(inert(html).content.firstElementChild);
}

export function cleanHTML(html) {
  const template = inert(html);
  for (const element of template.content.querySelectorAll("*")) {
    if (element.matches("script, style, object, embed")) element.remove();
    for (const { name, value } of [...element.attributes]) {
      if (name.startsWith("on") || /^\s*javascript:/i.test(value)) element.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

function enrichPiece(piece, { rolls = true, documents = true }) {
  const roll = rolls && /^\[\[(.*)\]\]$/.exec(piece);
  if (roll) {
    const shown = /^\d*d\d+$/.test(roll[1]) ? new Roll(roll[1])._roll().total : roll[1];
    return elementFrom(`<a class="inline-roll">${escapeHTML(shown)}</a>`);
  }
  const link = documents && /^@\w+\[(.+?)\](?:\{(.+)\})?$/.exec(piece);
  if (!link) return piece;
  const label = link[2] ?? fromUuidSync(link[1])?.name ?? link[1];
  return elementFrom(`<a class="content-link" data-uuid="${escapeHTML(link[1])}">${escapeHTML(label)}</a>`);
}

/** Works on text nodes, so writing the brackets as entities does not prevent it. */
export function enrich(html, options = {}) {
  const template = inert(html);
  const walker = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    node.replaceWith(...node.data.split(/(\[\[.*?\]\]|@\w+\[.+?\](?:\{.+?\})?)/).map((piece) => enrichPiece(piece, options)));
  }
  return template.innerHTML;
}
