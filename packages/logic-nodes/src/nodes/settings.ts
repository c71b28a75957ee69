import type { Action, AnyComponent, Button } from '@murmura/ecs-core'
import { checkOptions, isPlainObject, MurmuraError, show } from '@murmura/ecs-core/base'
import { checkButton, isComponent } from '@murmura/ecs-core/kit'
import { type Address, field } from '@murmura/logic-bricks'
import { isGameProperty, type Located, locate } from '@murmura/logic-bricks/internal'
import { choiceSetting, definitionSetting, type NodeSetting, nameIn } from '../authoring/sockets.ts'

/** Whether a value only stands for a definition, in a file that is being checked without them. */
export function isStandIn(candidate: unknown): boolean {
  return isPlainObject(candidate) && candidate.isStandIn === true
}

/** A game property, or any component's field. Files hold `"Coins"` or `{ "component": "Position", "field": "y" }`. */
export const propertySetting: NodeSetting<Address, true> = {
  required: true,
  check(place: string, given: unknown): Address {
    if (!isStandIn(given)) locate(place, given as Address)
    return given as Address
  },
  write: (address) => ('field' in address ? { component: address.component.name, field: address.field } : address.name),
  read(place, written, lookup): unknown {
    if (!isPlainObject(written)) return lookup('component', nameIn(place, written))
    checkOptions(place, written, ['component', 'field'])
    const owner = lookup('component', nameIn('"component"', written.component))
    const name = nameIn('"field"', written.field)
    return isStandIn(owner)
      ? { ...(owner as object), name: `${written.component}.${name}` }
      : field(owner as AnyComponent, name)
  },
  uses: (address) => [isGameProperty(address) ? address : locate('A node', address).component],
}

/** A checked address with its type, or `undefined` for a stand-in. */
export function located(address: Address): Located | undefined {
  return isStandIn(address) ? undefined : locate('A node', address)
}

/** A property, tag or other component. */
export const componentSetting: NodeSetting<AnyComponent, true> = {
  ...definitionSetting<AnyComponent>('component'),
  check(place: string, given: unknown): AnyComponent {
    if (isComponent(given) || isStandIn(given)) return given as AnyComponent
    throw new MurmuraError(`${place} takes a property, tag or component, but got ${show(given)}.`)
  },
}

/** A key, a button or an input action. Files hold `"KeyW"` or `{ "action": "jump" }`. */
export const controlSetting: NodeSetting<Button | Action, true> = {
  required: true,
  check(place: string, given: unknown): Button | Action {
    if ((given as Action | null)?.kind !== 'action') checkButton(place, given)
    return given as Button | Action
  },
  write: (control) => (typeof control === 'string' ? control : { action: control.name }),
  read: (place, written, lookup) =>
    isPlainObject(written) ? lookup('action', nameIn(place, written.action)) : written,
}

export const buttonSetting: NodeSetting<Button | Action, false> = {
  ...controlSetting,
  required: false,
  initial: 'MouseLeft',
}

/** Text that cannot change while the graph runs. */
export const textSetting: NodeSetting<string, true> = { required: true, check: nameIn }

/** The names of collision layers. */
export const layersSetting: NodeSetting<readonly string[] | undefined, false> = {
  required: false,
  check(place: string, given: unknown): readonly string[] {
    if (Array.isArray(given)) return given.map((name) => nameIn(place, name))
    throw new MurmuraError(`${place} takes an array of names, but got ${show(given)}.`)
  },
}

/** One of an object's own directions. The default is forward. */
export const axisSetting = choiceSetting('-z', '+z', '+x', '-x', '+y', '-y')
