// Copies of what the server has rendered in advance (sheet/parts/placeholders.html).

/** Each `{key}` in the node's text becomes `values[key]`. */
export function withValues(node, values) {
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/{(\w+)}/g, (mark, key) => values[key] ?? mark);
  return node;
}

export const placeholder = (view, name, values = {}) => withValues(view.querySelector(`#placeholder-${name}`).content.cloneNode(true), values);

/** The template of the seat that announces this deal. There is none beyond the last deal. */
export const turnOf = (view, number) => view.querySelector(`template[data-numbers~="${number}"]`);

export function fill(view, part, ...content) {
  view.querySelector(`#${part}`).replaceChildren(...content);
}
