// Discord's Markdown, as DOM nodes.
import { element } from "./dom.js";

const wrapped = (tag) => (found, page) => element(tag, {}, inline(found[1], page));

const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (found) => found[1]],
  [/(`{1,2})(.+?)\1/y, (found) => element("code", {}, found[2])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, wrapped("strong")],
  [/__((?:\\.|[^\\])+?)__/y, wrapped("u")],
  [/~~((?:\\.|[^\\])+?)~~/y, wrapped("s")],
  [/\*(?=\S)((?:\\.|[^\\*])+)\*/y, wrapped("em")],
  [/\b_((?:\\.|[^\\_])+)_\b/y, wrapped("em")],
  [/<(?:@!?|#)(\d+)>/y, (found, page) => element("span.mention", {}, page.mentions[found[1]] ?? "@someone")],
  [/<(\/[\w -]+):\d+>/y, (found, page) => element("button.mention", { onclick: () => page.startCommand(found[1]) }, found[1])],
  [/<t:(\d+)(?::\w)?>/y, (found) => new Date(found[1] * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })],
  [/\[((?:\\.|[^\\[\]])+)\]\(<?(https?:\/\/[^\s>)]+)>?\)/y, link],
];

const BLOCKS = [
  [/^-# (.*)/, "p.small"],
  [/^#{1,3} (.*)/, "p.heading"],
  [/^> (.*)/, "blockquote"],
  [/^ *[-*] (.*)/, "p.item"],
  [/^(.*)/, "p"],
];

// `page` has `mentions`, as {id: name}, `jumpTo(messageId)` and `startCommand(name)`.
export function markdown(text, page) {
  return text.split(/\n?(?<!\\)```(?:\w*\n)?([^]*?)\n?```\n?/).flatMap((part, position) => {
    if (position % 2) return element("pre", {}, part);
    return part ? part.split("\n").map((line) => block(line, page)) : [];
  });
}

function block(line, page) {
  const [pattern, tag] = BLOCKS.find(([pattern]) => pattern.test(line));
  return element(tag, {}, inline(pattern.exec(line)[1], page));
}

function inline(text, page) {
  const parts = [];
  for (let at = 0; at < text.length; ) {
    const [source, part] = markup(text, at, page) ?? [text[at], text[at]];
    if (typeof part === "string" && typeof parts.at(-1) === "string") parts.push(parts.pop() + part);
    else parts.push(part);
    at += source.length;
  }
  return parts;
}

function markup(text, at, page) {
  for (const [pattern, make] of INLINE) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) return [found[0], make(found, page)];
  }
}

function link([, label, address], page) {
  const message = /^https:\/\/discord\.com\/channels\/\d+\/\d+\/(\d+)$/.exec(address)?.[1];
  if (message) return element("button.link", { onclick: () => page.jumpTo(message) }, inline(label, page));
  return element("a", { href: address, target: "_blank", rel: "noreferrer" }, inline(label, page));
}
