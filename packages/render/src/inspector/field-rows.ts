import {
  type AnyComponent,
  type Entity,
  type Field,
  LocalPosition,
  LocalRotation,
  LocalScale,
  Look,
  MurmuraError,
  Position,
  Rotation,
  Scale,
  Teleported,
  type World,
} from '@murmura/ecs-core'
import { messageOf, show } from '@murmura/ecs-core/base'
import { kitOf, transformsOf } from '@murmura/ecs-core/kit'
import type { BindingParams, FolderApi } from 'tweakpane'
import { addCustomRow, element } from './dom.ts'
import { overwritesOf } from './overwrites.ts'

const SHOWN_ITEMS = 8
const POSE: readonly AnyComponent[] = [Position, Rotation, Scale]
const LOCAL_POSE: readonly AnyComponent[] = [LocalPosition, LocalRotation, LocalScale]

const isFloat = ({ type }: Field): boolean => type === 'f32' || type === 'f64'
const isColor = (component: AnyComponent, name: string): boolean => component === Look && name === 'color'

/** A field's value in a few words. */
export function textOf(value: unknown): string {
  if (Array.isArray(value)) {
    return `${value.slice(0, SHOWN_ITEMS).map(textOf).join(', ')}${value.length > SHOWN_ITEMS ? `, … (${value.length})` : ''}`
  }
  if (typeof value === 'number') return String(Number(value.toPrecision(Number.isInteger(value) ? 16 : 5)))
  return value === undefined ? 'none' : String((value as { name?: string }).name ?? value)
}

function paramsFor(component: AnyComponent, name: string, field: Field): BindingParams {
  const { type, choices = [] } = field
  if (isColor(component, name)) return { view: 'color' }
  if (type === 'enum') return { options: choices.map((choice) => ({ text: choice, value: choice })) }
  if (type === 'bool' || type === 'string') return type === 'string' ? { view: 'text' } : {}
  return isFloat(field) ? { format: textOf, pointerScale: 0.02 } : { step: 1 }
}

/** Refuses what `world.set` would take, but nobody means to type. */
function checkTyped(world: World, component: AnyComponent, name: string, value: unknown): void {
  const { type } = component.fields[name]
  const place = `${component.name}.${name}`
  if (typeof value !== 'number') return
  if (!Number.isFinite(type === 'f32' ? Math.fround(value) : value))
    throw new MurmuraError(`${place} must be a finite number that fits ${type}, but got ${show(value)}.`)
  if (type === 'entity' && value !== 0 && !world.alive(value))
    throw new MurmuraError(`${place} must be a living entity, or 0 for none, but got ${show(value)}.`)
}

/** Writes a field. A pose is written so that it lasts, and so that the entity's children go along at once. */
function write(world: World, entity: Entity, component: AnyComponent, name: string, value: unknown): void {
  world.set(entity, component, { [name]: value })
  if (!POSE.includes(component) && !LOCAL_POSE.includes(component)) return
  const placer = transformsOf(world)
  if (POSE.includes(component)) placer.keepPose(entity)
  else placer.place(entity)
  placer.placeDescendants(entity)
  if (component === Position || component === LocalPosition) world.add(entity, Teleported)
}

/** What moves an entity, for its Position to say. */
function driversOf(world: World, entity: Entity): string[] {
  const parent = world.parent(entity)
  return world
    .componentsOf(entity)
    .filter(({ options }) => options.drives)
    .map((each) => (each === LocalPosition && parent ? `its parent, ${kitOf(world).label(parent)}` : each.name))
}

/** The panel library drops a number that it cannot read, without a word. */
function watchTyping(row: HTMLElement, onUnread: (text: string) => void, writes: () => number): void {
  let writesBefore = 0
  let text = ''
  const remember = ({ target }: Event): void => {
    writesBefore = writes()
    text = (target as HTMLInputElement).value
  }
  row.addEventListener('change', remember, { capture: true })
  row.addEventListener('change', () => {
    if (writes() === writesBefore && !Number.isFinite(Number(text.trim() || NaN))) onUnread(text)
  })
}

type Editor = (change: () => void) => void

function addEditableRow(
  folder: FolderApi,
  world: World,
  entity: Entity,
  component: AnyComponent,
  name: string,
  edit: Editor,
): void {
  const field = component.fields[name]
  const ref = world.ref(entity)
  const read = (): unknown =>
    world.resolve(ref) !== undefined && world.has(entity, component)
      ? (world.get(entity, component)[name] ?? 0)
      : undefined
  const note = Object.assign(element('div', 'murmura-problem murmura-note'), { role: 'alert' })
  const onUndone = (system: string): void => {
    note.textContent = `The system "${system}" drives this field, and set it to ${textOf(read())} at tick ${world.tick}.`
  }
  let writes = 0
  const row = {
    get value(): unknown {
      return read() ?? field.initial ?? 0
    },
    set value(value: unknown) {
      try {
        edit(() => {
          writes++
          checkTyped(world, component, name, value)
          const before = read()
          write(world, entity, component, name, value)
          note.textContent = ''
          overwritesOf(world).watch(row, { before, isContinuous: isFloat(field), read, onUndone })
        })
      } catch (error) {
        note.textContent = messageOf(error)
      }
    },
  }
  const binding = folder.addBinding(row, 'value', { label: name, ...paramsFor(component, name, field) })
  binding.element.append(note)
  if (typeof row.value !== 'number' || isColor(component, name)) return
  const onUnread = (text: string): void => {
    note.textContent = `${component.name}.${name} must be a number, but got ${show(text)}.`
  }
  watchTyping(binding.element, onUnread, () => writes)
}

/** Adds a row for each field of an entity's component. `edit` runs the change that a user makes, which may throw. */
export function addFieldRows(
  folder: FolderApi,
  world: World,
  entity: Entity,
  component: AnyComponent,
  edit: Editor,
): void {
  // The columns of a behaviour, or of a package's own component such as physics.Link, only make sense together.
  const isPrivate = component.kind !== 'component' || component.name.includes('.')
  for (const [name, field] of Object.entries(component.fields)) {
    if (isPrivate || field.shape !== 'single' || field.type === 'definition') {
      const row = {
        get value(): string {
          return textOf(world.has(entity, component) ? world.get(entity, component)[name] : field.initial)
        },
      }
      folder.addBinding(row, 'value', { label: name, readonly: true, interval: 0 })
    } else addEditableRow(folder, world, entity, component, name, edit)
  }
  const drivers = component === Position ? driversOf(world, entity) : []
  if (drivers.length > 0) addCustomRow(folder, element('div', 'murmura-quiet', `Moved by ${drivers.join(' and ')}.`))
  if (isPrivate) addCustomRow(folder, element('div', 'murmura-quiet', 'Read-only: these only make sense together.'))
}
