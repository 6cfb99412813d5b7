/** @import { Change, Plan, Problem, Removal, Tone } from './types.js' */
import { card, el, pill } from './dom.js';
import { count, objectName } from './words.js';

/** What destroys comes first. @type {[action: string, title: string, tone: Tone][]} */
const GROUPS = [
  ['delete', 'Delete', 'bad'],
  ['prune', 'Prune', 'bad'],
  ['recreate', 'Recreate', 'warn'],
  ['leaveBehind', 'Leave behind', 'warn'],
  ['create', 'Create', 'good'],
  ['update', 'Update', 'busy'],
  ['repair', 'Repair', 'busy'],
  ['adopt', 'Adopt', 'busy'],
];
const MAX_OPEN_ROWS = 8;

/** @param {Plan | string | null} result the plan, why there is none, or null while it is being made @returns {HTMLElement} */
export function planCard(result) {
  const again = el('button', { 'data-action': 'plan', 'aria-disabled': String(result === null) }, 'Plan again');
  if (result === null) return card('Plan', again, el('p.quiet', {}, 'Comparing the payload with the cluster…'));
  if (typeof result === 'string') return card('Plan', again, el('p.note.bad', {}, result));
  const groups = GROUPS.filter(([action]) => result.counts[action] > 0);
  const untouched = result.counts.unchanged + result.counts.keep + result.counts.unmanaged;
  const remarks = [...result.notes, ...result.warnings];
  return card(`Plan for ${result.version}`, again,
    el('p.quiet', {}, result.refused && el('strong', {}, 'A check would refuse this. '),
      groups.length ? `${result.from ? `From ${result.from}` : 'A first install'}, with ${count(untouched, 'object')} unchanged.` : 'There is nothing to change.'),
    result.problems.map(problem),
    el('div.rows', {},
      groups.map(([action, title, tone]) => {
        const rows = rowsOf(result, action);
        return el('details', { 'data-key': action, open: rows.length <= MAX_OPEN_ROWS },
          el('summary', {}, pill(tone, title), count(rows.length, 'object')),
          el('div.objects', {}, rows));
      }),
      remarks.length > 0 && el('details', { 'data-key': 'notes' }, el('summary', {}, count(remarks.length, 'note')),
        remarks.map((remark) => el('p.quiet.small', {}, remark)))));
}

/** @param {Plan} plan @param {string} action @returns {HTMLElement[]} */
function rowsOf(plan, action) {
  if (action === 'prune') return plan.pruned.map(removal);
  if (action === 'leaveBehind') return plan.leftBehind.map(removal);
  return plan.changes.filter((planned) => planned.action === action).map(change);
}

/** @param {Problem} problem @returns {HTMLElement} */
function problem({ check, waived, message, place, object }) {
  return el(`p.note.${waived ? 'warn' : 'bad'}`, {}, el('strong', {}, `${check}${waived ? ' (waived)' : ''}: `),
    object && `${objectName(object)} (${place}): `, message);
}

/** @param {Removal} removal @returns {HTMLElement} */
function removal({ object, reason }) {
  return el('p', {}, objectName(object), el('span.quiet', {}, ` · ${reason}`));
}

/** @param {Change} change @returns {HTMLElement} */
function change({ object, level, place, unchecked, notes, diff }) {
  return el('details', { 'data-key': objectName(object) },
    el('summary', {}, objectName(object)),
    el('p.quiet.small', {}, [`Level ${level}`, place, ...notes, unchecked && `not checked: ${unchecked}`].filter(Boolean).join(' · ')),
    diff.length > 0 && el('dl.diff', {}, diff.flatMap(({ path, before, after }) => [
      el('dt', {}, path),
      before !== null && el('dd.bad', {}, `− ${before}`),
      after !== null && el('dd.good', {}, `+ ${after}`),
    ])));
}
