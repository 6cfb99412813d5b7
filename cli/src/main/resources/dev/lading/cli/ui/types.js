// The JSON that the server sends. Times are ISO 8601 strings.

/**
 * @typedef {object} State
 * @property {string} name
 * @property {string} context
 * @property {boolean} hasPayload
 * @property {'operator' | 'command' | 'none' | 'unknown'} writer who holds the release's Lease
 * @property {Release} [release]
 *
 * @typedef {object} Release
 * @property {number} percent
 * @property {boolean} paused
 * @property {string} channel
 * @property {Attempt[]} history newest first
 * @property {Condition[]} conditions
 * @property {Choice[]} choices newest first
 * @property {Progress} [progress]
 * @property {{version: string, image: string}} [requested]
 * @property {Step} [pending]
 *
 * @typedef {{completed: boolean, version: string, image: string, started: string, completion: ?string,
 *   verified: boolean, acceptedRisks: string}} Attempt
 * @typedef {{type: string, status: string, reason: string, message: string}} Condition
 * @typedef {{version: string, recommended: boolean, via: string[], risks: string[]}} Choice
 * @typedef {{version: string, image: string, summary: string}} Step
 * @typedef {{kind: string, namespace: string, name: string}} ObjectId
 *
 * @typedef {{done: number, total: number, levels: Level[], blockers: Blocker[]}} Progress
 * @typedef {{level: number, done: number, active: number, failed: number, total: number, components: Component[]}} Level
 * @typedef {{name: string, done: number, total: number, started?: string, finished?: string}} Component
 * @typedef {{object: ObjectId, place: string, level: number, component: string, since: string, message: string,
 *   cause: string, holdsUp: number, failed: boolean}} Blocker
 *
 * @typedef {{version: string, from: string, refused: boolean, counts: Record<string, number>, problems: Problem[],
 *   notes: string[], warnings: string[], changes: Change[], pruned: Removal[], leftBehind: Removal[]}} Plan
 * @typedef {{check: string, waived: boolean, message: string, place: string, object?: ObjectId}} Problem
 * @typedef {{object: ObjectId, action: string, level: number, place: string, unchecked: string, notes: string[],
 *   diff: {path: string, before: ?string, after: ?string}[]}} Change
 * @typedef {{object: ObjectId, level: number, reason: string}} Removal
 *
 * @typedef {'good' | 'busy' | 'warn' | 'bad' | 'idle'} Tone
 */
export {};
