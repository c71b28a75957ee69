import { MurmuraError, show } from '@murmura/ecs-core/base'
import { FAILURE, RUNNING, SKIPPED, SUCCESS, UNFINISHED_BIT, UNWINDING } from './generated/lists.generated.ts'

/** What a tick of a node gives. `skipped` means that the node was left out. */
export type Status = 'success' | 'failure' | 'running' | 'skipped'

/** How a run of a node ended. */
export type Outcome = 'success' | 'failure'

/** What a leaf may return. `true` and nothing at all mean success, and `false` means failure. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without a return statement must fit.
export type LeafResult = Outcome | 'running' | boolean | void

export { FAILURE, RUNNING, SKIPPED, SUCCESS, UNFINISHED_BIT, UNWINDING }

export const STATUSES: readonly Status[] = ['success', 'failure', 'running', 'skipped']
const STATUS_BY_CODE: readonly Status[] = ['failure', 'success', 'skipped', 'skipped', 'running', 'running']

export function statusOf(code: number): Status {
  return STATUS_BY_CODE[code]
}

export function codeOf(status: Status): number {
  if (status === 'running') return RUNNING
  if (status === 'success') return SUCCESS
  if (status === 'failure') return FAILURE
  if (status === 'skipped') return SKIPPED
  throw new MurmuraError(`it returned ${show(status)}, which is not a status such as "success" or "running".`)
}
