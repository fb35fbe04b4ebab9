// Small helpers for the components. Text only ever enters the page as text nodes.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** The elements that have an id, by that id. */
export function byId(root) {
  return Object.fromEntries([...root.querySelectorAll("[id]")].map((node) => [node.id, node]));
}

const drawn = new WeakMap();

/** Rebuild a node's children only when `value` has changed, so that focus and hover survive. */
export function redraw(node, value, children) {
  const signature = JSON.stringify(value);
  if (drawn.get(node) === signature) return;
  drawn.set(node, signature);
  node.replaceChildren(...children());
}

export function setText(node, text) {
  redraw(node, text, () => [text]);
}

/** Streamlit calls a component on every run: this keeps one `View` alive across those calls. */
export function mount(View) {
  const views = new WeakMap();
  return ({ parentElement, data, setTriggerValue }) => {
    parentElement.host.dataset.mounted = "";
    if (!views.has(parentElement)) views.set(parentElement, new View(parentElement, data));
    const view = views.get(parentElement);
    view.update(data, setTriggerValue);
    return () => {
      view.close();
      views.delete(parentElement);
    };
  };
}
