import { type AnyComponent, type Entity, type Field, Look, type World } from '@murmura/ecs-core'
import type { BindingParams, FolderApi } from 'tweakpane'

const SHOWN_ITEMS = 8

/** A field's value in a few words. */
export function textOf(value: unknown): string {
  if (Array.isArray(value)) {
    return `${value.slice(0, SHOWN_ITEMS).map(textOf).join(', ')}${value.length > SHOWN_ITEMS ? `, … (${value.length})` : ''}`
  }
  if (typeof value === 'number') return String(Number(value.toPrecision(Number.isInteger(value) ? 16 : 5)))
  return value === undefined ? 'none' : String((value as { name?: string }).name ?? value)
}

function paramsFor(component: AnyComponent, name: string, { type, choices = [] }: Field): BindingParams {
  if (component === Look && name === 'color') return { view: 'color' }
  if (type === 'enum') return { options: choices.map((choice) => ({ text: choice, value: choice })) }
  if (type === 'bool' || type === 'string') return type === 'string' ? { view: 'text' } : {}
  return type === 'f32' || type === 'f64' ? { format: textOf, pointerScale: 0.02 } : { step: 1 }
}

/** Adds a row for each field of an entity's component. `edit` is given the change that a user makes. */
export function addFieldRows(
  folder: FolderApi,
  world: World,
  entity: Entity,
  component: AnyComponent,
  edit: (change: () => void) => void,
): void {
  for (const [name, field] of Object.entries(component.fields)) {
    // The columns of a behaviour, or of a package's own component such as physics.Link, only make sense together.
    const isPrivate = component.kind !== 'component' || component.name.includes('.')
    const isFixed = field.shape !== 'single' || field.type === 'definition' || isPrivate
    const read = (): unknown => (world.has(entity, component) ? world.get(entity, component)[name] : field.initial)
    const row = {
      get value(): unknown {
        return isFixed ? textOf(read()) : (read() ?? 0)
      },
      set value(value: unknown) {
        edit(() => world.set(entity, component, { [name]: value }))
      },
    }
    folder.addBinding(row, 'value', {
      label: name,
      ...(isFixed ? { readonly: true, interval: 0 } : paramsFor(component, name, field)),
    })
  }
}
