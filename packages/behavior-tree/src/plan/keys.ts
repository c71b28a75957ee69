import { type AnyComponent, type Field, f64, string, u8, u32 } from '@murmura/ecs-core'
import { MurmuraError, suggest, within } from '@murmura/ecs-core/base'
import { compileScript } from '../blackboard/evaluate.ts'
import { referencedKey } from '../blackboard/port.ts'
import type { KeySlot, Scope } from '../blackboard/scope.ts'
import type { Entry, Value } from '../blackboard/value.ts'
import { describePlace, type Placement } from './placement.ts'

/** What a loose key holds for an entity. */
export const UNSET = 0
export const NUMBER = 1
export const TEXT = 2

/** Where a key is stored. */
export interface KeyPlan {
  /** The start of its columns' names. */
  readonly prefix: string
  /** Its field, if it is one of the typed blackboard. Otherwise it is loose: it has columns for any value. */
  readonly field: Field | undefined
  /** Whether a node looks for writes to it. */
  counted: boolean
}

/** What `planKeys` needs to know of a tree. */
export interface KeyContext {
  readonly name: string
  readonly rootScope: Scope
  readonly blackboard: AnyComponent | undefined
  readonly constants: ReadonlyMap<string, Value>
}

/** The values of a loose key's columns for a value. */
export function looseValues(prefix: string, value: Value | undefined): Record<string, Value> {
  return {
    [`${prefix}.kind`]: value === undefined ? UNSET : typeof value === 'number' ? NUMBER : TEXT,
    [`${prefix}.number`]: typeof value === 'number' ? value : 0,
    [`${prefix}.text`]: typeof value === 'string' ? value : '',
  }
}

function mentionedKeys({ node, spec }: Placement, constants: KeyContext['constants']): string[] {
  const settings = [...Object.entries(node.ports), ['score', node.options.score] as const]
  const keys = [...(spec.keys ?? []), ...settings.flatMap(([port, value]) => referencedKey(port, value) ?? [])]
  for (const script of [...(spec.scripts ?? []), ...Object.values(node.scripts)]) {
    // The script is compiled only to see which keys it asks for.
    compileScript(script, {
      constant: (name) => constants.get(name),
      entry: (key) => keys.push(key) as unknown as Entry,
    })
  }
  return keys
}

function addColumns({ prefix, field, counted }: KeyPlan, { initial }: KeySlot, fields: Record<string, Field>): void {
  if (counted) fields[`${prefix}.writes`] = u32()
  if (field !== undefined) return
  const values = looseValues(prefix, initial)
  fields[`${prefix}.kind`] = u8(values[`${prefix}.kind`] as number)
  fields[`${prefix}.number`] = f64(values[`${prefix}.number`] as number)
  fields[`${prefix}.text`] = string(values[`${prefix}.text`] as string)
}

/** Finds every key that a tree can touch, and adds the columns of those that need any to `fields`. */
export function planKeys(
  { name, rootScope, blackboard, constants }: KeyContext,
  placements: readonly Placement[],
  fields: Record<string, Field>,
): Map<KeySlot, KeyPlan> {
  const plans = new Map<KeySlot, KeyPlan>()
  const declared = new Map(Object.entries(blackboard?.fields ?? {}))
  for (const [key, field] of declared) {
    if (rootScope.own.has(key)) {
      throw new MurmuraError(`Tree "${name}": "${key}" is in "keys" and a field of ${blackboard?.name}. Keep one.`)
    }
    if (field.shape !== 'single' || field.type === 'definition') continue
    plans.set(rootScope.resolve(key), { prefix: `key.${key}`, field, counted: false })
  }
  for (const slot of rootScope.own.values()) {
    if (!plans.has(slot)) plans.set(slot, { prefix: `key.${slot.key}`, field: undefined, counted: false })
  }

  function planOf(slot: KeySlot): KeyPlan {
    const { key, scope } = slot
    const known = plans.get(slot)
    if (known) return known
    if (blackboard && scope === rootScope && !key.startsWith('_')) {
      const problem = declared.has(key) ? 'is not a single number, string or entity.' : 'does not exist.'
      const hint = declared.has(key) ? 'Read it in a leaf.' : suggest(key, declared.keys())
      throw new MurmuraError(`the field "${key}" of the blackboard ${blackboard.name} ${problem} ${hint}`)
    }
    const plan = { prefix: `key${scope === rootScope ? '' : plans.size}.${key}`, field: undefined, counted: false }
    plans.set(slot, plan)
    return plan
  }

  for (const placement of placements) {
    within(describePlace(name, placement), () => {
      for (const key of mentionedKeys(placement, constants)) planOf(placement.scope.resolve(key))
    })
    if (placement.spec.countsWrites) planOf(placement.scope.resolve(placement.spec.keys?.[0] as string)).counted = true
  }
  for (const [slot, plan] of plans) addColumns(plan, slot, fields)
  return plans
}
