// The only way that anything reaches the page. A string always becomes a text node.

/** @typedef {Node | string | false | null | undefined} Child */

/** Sections that the reader opened or closed, which redrawing leaves as they are. */
const toggled = new WeakSet();
document.addEventListener('click', (event) => {
  const section = /** @type {Element} */ (event.target).closest('summary')?.parentElement;
  if (section) toggled.add(section);
});

/**
 * @param {string} shape a tag and its classes, such as `p.quiet.small`
 * @param {Record<string, string | number | boolean>} attributes one named `--x` is a CSS variable
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function el(shape, attributes, ...children) {
  const [tag, ...classes] = shape.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('--')) node.style.setProperty(name, String(value));
    else if (value !== false) node.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** @param {string} title @param {Child} aside @param {...(Child | Child[])} body @returns {HTMLElement} */
export function card(title, aside, ...body) {
  const heading = el('header', {}, el('h2', {}, title), el('span.quiet', {}, aside));
  return el('section.card', { 'aria-label': title }, heading, ...body);
}

/** @param {import('./types.js').Tone} tone @param {string} text @returns {HTMLElement} */
export function pill(tone, text) {
  return el(`span.pill.${tone}`, {}, text);
}

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Changes only what differs, so that focus, selection and scrolling outlast a redraw.
 * @param {string} id @param {...(Child | Child[])} children
 */
export function draw(id, ...children) {
  patchChildren(byId(id), el('div', {}, ...children));
}

/** @param {Node} shown @param {Node} wanted */
function patchChildren(shown, wanted) {
  const before = [...shown.childNodes];
  const after = [...wanted.childNodes];
  after.forEach((child, i) => (i < before.length ? patch(before[i], child) : shown.appendChild(child)));
  before.slice(after.length).forEach((child) => child.remove());
}

/** @param {ChildNode} shown @param {ChildNode} wanted */
function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  const alike = shown instanceof HTMLElement && wanted instanceof HTMLElement;
  if (!alike || shown.tagName !== wanted.tagName || shown.dataset.key !== wanted.dataset.key) {
    shown.replaceWith(wanted);
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === shown.getAttribute(name) || (name === 'open' && toggled.has(shown))) continue;
    if (value === null) shown.removeAttribute(name);
    else if (name === 'style') shown.style.cssText = value;
    else shown.setAttribute(name, value);
  }
  patchChildren(shown, wanted);
}
