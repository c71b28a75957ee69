import { type AnyComponent, type Entity, Name, type World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import type { FolderApi } from 'tweakpane'
import { BehaviourRows } from './behaviours.ts'
import type { Choice } from './choice.ts'
import type { DiagramPanel } from './diagram-panel.ts'
import { addCustomRow, button, element, type Panel } from './dom.ts'
import { addFieldRows } from './field-rows.ts'
import { FindRows } from './find-rows.ts'
import { GroupRows } from './group-rows.ts'
import { RelationRows } from './relation-rows.ts'

const hasFields = (component: AnyComponent): boolean => Object.keys(component.fields).length > 0

/** The chosen entity: its behaviours, live, and its components, to edit. */
export class EntityPanel implements Panel {
  private shown = ''
  private folders: FolderApi[] = []
  private readonly opened = new Set<string>(['Position'])
  /** The panel library writes a value back whenever it shows a new one. Only a user's writes may reach the world. */
  private refreshing = false
  private readonly number = Object.assign(element('input', ''), { type: 'number', min: '1', ariaLabel: 'Entity' })
  private readonly title = element('div', '')
  private readonly tags = element('div', 'murmura-quiet')
  private readonly choice: Choice
  private readonly finder: FindRows
  private readonly group: GroupRows
  private readonly behaviours: BehaviourRows
  private readonly relations: RelationRows
  private readonly folder: FolderApi
  private readonly world: World
  private readonly edit: (change: () => void) => void

  constructor(
    folder: FolderApi,
    world: World,
    hint: string,
    diagrams: DiagramPanel,
    edit: (change: () => void) => void,
  ) {
    this.folder = folder
    this.world = world
    this.edit = edit
    this.choice = diagrams.choice
    this.finder = new FindRows(world, diagrams.tracing.traces, this.choice, () => this.refresh())
    this.group = new GroupRows(world, this.choice, () => this.refresh())
    this.behaviours = new BehaviourRows(world, (behaviour) => diagrams.open(behaviour))
    this.number.onchange = (): void => this.select(this.number.valueAsNumber)
    const choosers = element(
      'div',
      'murmura-buttons',
      button('Previous', () => this.move(-1)),
      this.number,
      button('Next', () => this.move(1)),
    )
    addCustomRow(folder, ...this.finder.elements, this.group.element)
    addCustomRow(folder, choosers, element('div', 'murmura-quiet', hint), this.title, this.tags)
    addCustomRow(folder, ...this.behaviours.elements)
    this.relations = new RelationRows(addCustomRow(folder), world, (other) => this.select(other))
    this.select(this.mostTelling())
  }

  get entity(): Entity | undefined {
    return this.choice.entity
  }

  select(entity: Entity | undefined): void {
    this.choice.select(entity)
    this.number.value = String(this.entity ?? '')
    this.refresh()
  }

  refresh(): void {
    const { world, entity } = this
    const components = entity === undefined ? [] : world.componentsOf(entity)
    if (document.activeElement !== this.number) this.number.value = String(entity ?? '')
    this.finder.refresh()
    this.group.refresh()
    this.title.textContent =
      entity === undefined
        ? this.choice.ref === 0
          ? 'No entity is chosen.'
          : 'That entity is gone.'
        : kitOf(world).label(entity)
    this.tags.textContent = components.flatMap((each) => (hasFields(each) ? [] : each.name)).join(' · ')
    this.behaviours.show(entity as Entity, components)
    this.relations.show(entity)
    const editable = components.filter((each) => hasFields(each) && each.kind !== 'relation')
    const layout = [this.choice.ref, ...editable.map(({ id }) => id)].join()
    this.refreshing = true
    try {
      if (layout !== this.shown) this.rebuild(entity as Entity, editable)
      for (const each of this.folders)
        if (each.expanded && !each.element.querySelector('input[type=text]:focus')) each.refresh()
    } finally {
      this.shown = layout
      this.refreshing = false
    }
  }

  private rebuild(entity: Entity, components: readonly AnyComponent[]): void {
    for (const each of this.folders) each.dispose()
    this.folders = components.map((component) => {
      const { name } = component
      const folder = this.folder.addFolder({ title: name, expanded: this.opened.has(name) })
      folder.on('fold', ({ expanded }) => (expanded ? this.opened.add(name) : this.opened.delete(name)))
      addFieldRows(folder, this.world, entity, component, (change) => this.refreshing || this.edit(change))
      return folder
    })
  }

  /** Goes through the highlighted entities, or else through all. */
  private move(direction: number): void {
    const group = this.choice.highlighted?.members() ?? []
    const ids = group.length > 0 ? Uint32Array.from(group) : this.world.query().ids()
    const from = this.entity ?? 0
    this.select(
      direction > 0 ? (ids.find((id) => id > from) ?? ids[0]) : (ids.findLast((id) => id < from) ?? ids.at(-1)),
    )
  }

  /** The first entity with a behaviour to show and a name, or else with one of them. */
  private mostTelling(): Entity | undefined {
    const { world } = this
    const kit = kitOf(world)
    const behaviours = kit.components.filter(
      ({ component }) => component.options.describe !== undefined && component.kind !== 'component',
    )
    const firsts = behaviours.flatMap(({ component }) => world.query(component).first() ?? [])
    const names = kit.components.find(({ component }) => component === Name)
    const named = names && firsts.filter((entity) => world.has(entity, Name))
    if (firsts.length > 0) return Math.min(...(named?.length ? named : firsts))
    return (names && world.query(Name).first()) ?? world.query().first()
  }
}
