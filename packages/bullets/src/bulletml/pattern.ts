import {
  array,
  type BehaviorView,
  component,
  type Entity,
  f32,
  f64,
  Look,
  list,
  MurmuraError,
  Position,
  u32,
  type World,
} from '@murmura/ecs-core'
import { checkChoice, checkName, checkNumber, checkOptions, fingerprintOf, show, suggest } from '@murmura/ecs-core/base'
import { Homing } from '../components.ts'
import { bullet } from '../firing/bullet-kind.ts'
import { type BulletKind, checkKind } from '../firing/pattern.ts'
import { type BulletPattern, emitterFields, PLUGIN } from './components.ts'
import { type BulletML, NONE, type Program } from './program.ts'
import { isOver, startThread, Thread } from './thread.ts'

/** Options of `bulletPattern`. */
export interface BulletPatternOptions {
  /** The kind of bullet to fire. The pattern moves it, so it has no path. Default: a small glow that lasts a minute. */
  readonly bullet?: BulletKind
  /** Other kinds, by the label of a `bullet` element or else of a `fire` element. */
  readonly labels?: Readonly<Record<string, BulletKind>>
  /** World units for each of the file's, which are about a pixel. Default: 1. */
  readonly scale?: number
  /** The difficulty, `$rank`, from 0 to 1. Default: 0.5. */
  readonly rank?: number
  /** The emitter's own speed at the start, in the file's units per frame. Some files need one. Default: 0. */
  readonly emitterSpeed?: number
  /** Whether the file may move the emitter's entity. Default: true. */
  readonly movesEmitter?: boolean
  /** What happens once the emitter's actions are over or it vanishes. Default: `stay`. */
  readonly atEnd?: 'stay' | 'repeat' | 'despawn'
  /** A fixed value for `$rand`, from 0 to 1. Default: the world's seeded random numbers. */
  readonly rand?: number
}

/** What the systems need of a pattern. */
export interface Pattern extends Required<Pick<BulletPatternOptions, 'scale' | 'movesEmitter' | 'atEnd'>> {
  readonly component: BulletPattern
  readonly program: Program
  /** A digest of the program's instructions. A saved thread with another one stands at an address that means nothing. */
  readonly layout: number
  readonly rand: number | undefined
  kindOf(bulletLabel: number, fireLabel: number): BulletKind
}

/** The pattern behind each of those components. */
export const patternsByComponent = new WeakMap<object, Pattern>()

const KEYS = ['bullet', 'labels', 'scale', 'rank', 'emitterSpeed', 'movesEmitter', 'atEnd', 'rand']

function checkMovable(place: string, kind: BulletKind): BulletKind {
  const brought = checkKind(place, kind).entries.flatMap((entry) => [entry, ...entry.component.required])
  const isHoming = kind.entries.some(({ component }) => component === Homing)
  if (!isHoming && !brought.some(({ component }) => component.options.drives)) return kind
  throw new MurmuraError(`${place} has a path or homing of its own, but the pattern must move it. Leave those out.`)
}

function kindsByLabel(
  place: string,
  { labels, file }: Program,
  given: Readonly<Record<string, BulletKind>>,
): (BulletKind | undefined)[] {
  for (const [label, kind] of Object.entries(given)) {
    if (!labels.includes(label))
      throw new MurmuraError(
        `${place}: no bullet or fire in ${file} has the label "${label}". ${suggest(label, labels)}`,
      )
    checkMovable(`${place}: the kind for "${label}"`, kind)
  }
  return labels.map((label) => (Object.hasOwn(given, label) ? given[label] : undefined))
}

/** The fields that only the systems use: the rest of the emitter's motion and place, and its threads. */
function hiddenFields({ starts }: Program, layout: number) {
  const threads = new Float64Array(Math.max(1, starts.length * Thread.length))
  for (const [index, start] of starts.entries()) startThread(threads, index * Thread.length, start, 0)
  const stacks = starts.map((_, index) => [`stack${index}`, list(f64())] as const)
  return {
    layout: u32(layout),
    extraX: f64(),
    extraY: f64(),
    restX: f32(),
    restY: f32(),
    threads: array(f64(), threads.length, [...threads]),
    ...Object.fromEntries(stacks),
  }
}

/** All the fields of a pattern's component. */
export type PatternFields = ReturnType<typeof hiddenFields> & BulletPattern['fields']

/** Whether one of an emitter's threads is over. */
function isThreadOver(world: World, { component, program }: Pattern, id: Entity, index: number): boolean {
  const { threads, vanished } = world.store(component) as unknown as Record<string, Float64Array>
  return vanished[id] === 1 || isOver(threads, (id * program.starts.length + index) * Thread.length)
}

/** Defines a pattern from a file that `parseBulletML` has read. It needs the `bulletPatterns()` plugin. */
export function bulletPattern(name: string, source: BulletML, options: BulletPatternOptions = {}): BulletPattern {
  checkName('A pattern', name)
  const place = `Pattern "${name}"`
  const program = source as Program
  if (program?.code === undefined)
    throw new MurmuraError(`${place} needs the result of parseBulletML, but got ${show(source)}.`)
  checkOptions(place, options, KEYS)
  const { movesEmitter = true, rand } = options
  const scale = checkNumber(`${place}: "scale"`, options.scale ?? 1, { above: 0 })
  const rank = checkNumber(`${place}: "rank"`, options.rank ?? 0.5, { min: 0, max: 1 })
  const speed = checkNumber(`${place}: "emitterSpeed"`, options.emitterSpeed ?? 0)
  const atEnd = checkChoice(`${place}: "atEnd"`, options.atEnd ?? 'stay', ['stay', 'repeat', 'despawn'] as const)
  if (rand !== undefined) checkNumber(`${place}: "rand"`, rand, { min: 0, max: 1 })
  for (const warning of program.warnings) console.warn(`murmura: ${place}: ${warning}`)
  const byLabel = kindsByLabel(place, program, options.labels ?? {})
  const usual =
    options.bullet ??
    bullet(
      `${name} pattern`,
      { radius: 2 * scale, lifetime: 60 },
      Look({ shape: 'glow', color: 0xff8fb8, size: 10 * scale }),
    )
  const kinds = [checkMovable(`${place}: "bullet"`, usual), ...byLabel.flatMap((kind) => kind ?? [])]
  const layout = Number.parseInt(fingerprintOf(program.code).slice(0, 8), 16)

  const isDone = (world: World, id: Entity): boolean =>
    atEnd !== 'repeat' && program.starts.every((_, index) => isThreadOver(world, pattern, id, index))
  const made: BulletPattern = component(
    name,
    { ...hiddenFields(program, layout), ...emitterFields(rank, speed) },
    {
      kind: 'pattern',
      plugin: PLUGIN,
      requires: [Position],
      uses: kinds.flatMap((kind) => (kind.pool ? [kind, kind.pool] : kind)),
      fingerprint: fingerprintOf([program.code, program.numbers, program.horizontal, scale]),
      status: (world, id) => (isDone(world, id) ? 'done' : 'running'),
      describe: (world, id): BehaviorView => ({
        label: `${name} (BulletML)`,
        state: isDone(world, id) ? 'success' : 'active',
        detail: program.tops.length === 0 ? 'no top action' : `rank ${world.store(made).rank[id].toFixed(2)}`,
        children: program.tops.map((label, index) => ({
          label,
          state: isThreadOver(world, pattern, id, index) ? 'success' : 'active',
        })),
      }),
    },
  )
  const labelled = (label: number): BulletKind | undefined => (label === NONE ? undefined : byLabel[label])
  const kindOf = (bulletLabel: number, fireLabel: number): BulletKind =>
    labelled(bulletLabel) ?? labelled(fireLabel) ?? usual
  const pattern: Pattern = { component: made, program, layout, scale, movesEmitter, atEnd, rand, kindOf }
  patternsByComponent.set(made, pattern)
  return made
}
