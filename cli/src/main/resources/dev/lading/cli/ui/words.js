/** @param {number} millis @returns {string} */
export function duration(millis) {
  const seconds = Math.max(0, Math.round(millis / 1000));
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  /** @type {(large: string, small: number, unit: string) => string} */
  const pair = (large, small, unit) => (small ? `${large} ${small}${unit}` : large);
  if (days) return pair(`${days}d`, hours % 24, 'h');
  if (hours) return pair(`${hours}h`, minutes % 60, 'm');
  return minutes ? pair(`${minutes}m`, seconds % 60, 's') : `${seconds}s`;
}

/** @param {string} time @returns {string} */
export function moment(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {number} number @param {string} noun @returns {string} */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** @param {import('./types.js').ObjectId} id @returns {string} */
export function qualifiedName({ namespace, name }) {
  return namespace ? `${namespace}/${name}` : name;
}

/** @param {import('./types.js').ObjectId} id @returns {string} */
export function objectName(id) {
  return `${id.kind} ${qualifiedName(id)}`;
}

/** @param {string} text @returns {string} */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
