/** @import { Choice, Release, State, Step } from './types.js' */
import { byId, card, draw, el, pill } from './dom.js';

/** @param {Release} release @param {State['writer']} writer @returns {HTMLElement} */
export function updates({ channel, choices, conditions, history, pending, requested }, writer) {
  const retrieval = conditions.find(({ type }) => type === 'RetrievedUpdates');
  const trouble = retrieval?.status === 'False' && retrieval.message;
  const current = history[0];
  const unmet = requested && (requested.version ? requested.version !== current?.version : requested.image !== current?.image);
  const unattended = writer === 'none' || writer === 'command';
  return card('Updates', channel && `channel ${channel}`,
    pending && pendingStep(pending),
    unmet && el('p.note.busy', {}, `Requested: ${requested.version || requested.image}`),
    unattended && (pending || unmet || choices.length > 0)
      && el('p.note.warn', {}, 'No operator is running, so a request waits until one starts.'),
    (trouble || !choices.length) && el('p.quiet', {}, trouble || 'The channel offers nothing newer.'),
    choices.length > 0 && el('ul.rows.scrolls', {}, choices.map((choice) => offer(choice, choice.version === requested?.version))));
}

/** @param {Step} step @returns {HTMLElement} */
function pendingStep({ version, image, summary }) {
  return el('div.note.busy.pending', { 'data-key': image },
    el('div.line', {}, el('strong', {}, `${version} awaits approval`),
      el('button.primary', { 'data-action': 'approve', 'aria-label': `Approve ${version}` }, 'Approve')),
    el('p', {}, summary));
}

/** @param {Choice} choice @param {boolean} requested @returns {HTMLElement} */
function offer({ version, recommended, via, risks }, requested) {
  return el('li', { 'data-key': version },
    el('div.line', {},
      el('span.grows', {}, el('strong', {}, version), via.length > 0 && el('span.quiet', {}, ` via ${via.join(', ')}`)),
      !recommended && pill('warn', 'Not recommended'),
      requested ? pill('busy', 'Requested')
        : el('button', { 'data-action': 'pick', value: version, 'aria-label': `Update to ${version}` }, 'Update')),
    risks.map((risk) => el('p.quiet.small', {}, risk)));
}

/** @param {Choice} choice @param {string} context @returns {Promise<boolean>} */
export function confirmPick({ version, recommended, via, risks }, context) {
  return ask(`Update to ${version}?`, recommended ? 'Update' : 'Accept the risks and update',
    el('p', {}, `The operator in ${context} will start on it${via.length ? `, by way of ${via.join(', ')}` : ''}.`),
    ...risks.map((risk) => el('p.note.warn', {}, risk)));
}

/** @param {Step} step @param {string} context @returns {Promise<boolean>} */
export function confirmApproval({ version, image, summary }, context) {
  return ask(`Approve ${version}?`, 'Approve',
    el('p', {}, `In ${context}: ${summary}. Only this image is approved:`), el('p.small', {}, el('code', {}, image)));
}

/** @param {string} question @param {string} verb @param {...HTMLElement} consequences @returns {Promise<boolean>} */
function ask(question, verb, ...consequences) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('confirm'));
  draw('question', question);
  draw('proceed', verb);
  draw('consequences', consequences);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), { once: true });
  });
}
