import {
  type AnyComponent,
  type Component,
  component,
  type Entity,
  type Field,
  MurmuraError,
  oneOf,
  type World,
} from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions, isPlainObject, show } from '@murmura/ecs-core/base'
import { Walker } from '../components.ts'
import type { WalkingModel } from '../models.ts'
import { parameterSets } from '../pedestrian.ts'
import { type Distribution, type Drawer, drawerOf } from './distribution.ts'
import { PreMovement, StairSpeed } from './traits.ts'

/** What differs from person to person. Whatever is left out is as for `pedestrian()`. */
export interface Traits {
  /** On the level, in metres per second. */
  readonly speed?: Distribution
  readonly radius?: Distribution
  /** Seconds from when a person appears until they set off. */
  readonly preMovement?: Distribution
  /** Along the slope of a stair. Give both or neither. */
  readonly up?: Distribution
  readonly down?: Distribution
}

/** One kind of person. */
export interface Profile extends Traits {
  /** How common it is, against the shares of the others. Default: 1. */
  readonly share?: number
}

/** Options of `population`. Traits that are given here hold for every profile that has none of its own. */
export interface PopulationOptions<Name extends string = string> extends Traits {
  /** Default: one, called `everyone`. */
  readonly profiles?: Readonly<Record<Name, Profile>>
  /** Default: that of `pedestrian()`. */
  readonly model?: WalkingModel
}

/** A kind of `Walker` whose traits are drawn as it is added. Its `profile` is drawn too, unless one is given. */
export type Population<Name extends string = string> = Component<{ profile: Field<Name | 'any', Uint8Array> }>

const TRAITS = ['speed', 'radius', 'preMovement', 'up', 'down'] as const
const ANY = 'any'

type Drawers = Partial<Record<(typeof TRAITS)[number], Drawer>> & { speed: Drawer; radius: Drawer; share: number }

const largestRadii = new WeakMap<AnyComponent, number>()

/** The room that one of a population may need; `undefined` for any other component. */
export function largestRadiusOf(candidate: AnyComponent): number | undefined {
  return largestRadii.get(candidate)
}

function readProfile(place: string, profile: Profile, common: Traits): Drawers {
  checkOptions(place, profile, [...TRAITS, 'share'])
  const usual: Traits = { speed: parameterSets.people.speed, radius: parameterSets.people.radius }
  const drawers = TRAITS.flatMap((trait) => {
    const given = profile[trait] ?? common[trait] ?? usual[trait]
    return given === undefined ? [] : [[trait, drawerOf(`${place}: "${trait}"`, given, trait !== 'preMovement')]]
  })
  const read: Drawers = {
    ...Object.fromEntries(drawers),
    share: checkNumber(`${place}: "share"`, profile.share ?? 1, { min: 0 }),
  }
  if ((read.up === undefined) !== (read.down === undefined))
    throw new MurmuraError(`${place}: give both "up" and "down", or neither.`)
  return read
}

/** Defines a mix of people. Give it to `spawn`, `scatter` or a source, in place of `pedestrian()`. */
export function population<const Name extends string = 'everyone'>(
  name: string,
  options: PopulationOptions<Name>,
): Population<Name> {
  checkName('A population', name)
  const place = `Population "${name}"`
  checkOptions(place, options, [...TRAITS, 'profiles', 'model'])
  const { profiles: given = { everyone: {} }, model = parameterSets.people.model } = options
  if (!isPlainObject(given) || ANY in given)
    throw new MurmuraError(
      `${place}: "profiles" must be an object of profiles by name, other than "${ANY}", but got ${show(given)}.`,
    )
  if (model?.kind !== 'walking model')
    throw new MurmuraError(`${place}: "model" must be a walking model, but got ${show(model)}.`)
  const profiles = Object.entries(given).map(([key, profile]) =>
    readProfile(`${place}, profile "${key}"`, profile as Profile, options),
  )
  const total = profiles.reduce((sum, { share }) => sum + share, 0)
  if (total === 0) throw new MurmuraError(`${place} needs a profile whose "share" is above 0.`)

  function setup(world: World): void {
    const random = world.random(`population ${name}`)
    const { profile } = world.store(made)
    const pick = (): number => {
      let left = random.next() * total
      for (const [index, { share }] of profiles.entries()) {
        left -= share
        if (left < 0) return index
      }
      return profiles.findLastIndex(({ share }) => share > 0)
    }
    world.onAdd(made, (e: Entity) => {
      profile[e] ||= pick() + 1
      const { speed, radius, preMovement, up, down } = profiles[profile[e] - 1]
      world.add(
        e,
        Walker({ model, speed: speed.draw(random), radius: radius.draw(random) }),
        preMovement ? PreMovement({ until: world.time + preMovement.draw(random) }) : [],
        up && down ? StairSpeed({ up: up.draw(random), down: down.draw(random) }) : [],
      )
    })
  }
  const fields = { profile: oneOf([ANY, ...Object.keys(given)] as [typeof ANY, ...Name[]]) }
  const made: Population<Name> = component(name, fields, {
    requires: [Walker],
    plugin: 'crowd',
    uses: [model, PreMovement, StairSpeed],
    setup,
  })
  largestRadii.set(made, Math.max(...profiles.map(({ radius }) => radius.max)))
  return made
}

/**
 * RiMEA's standard population, to give to `population` as `profiles`. Ages are normal about 50 with a deviation of 20, cut to
 * 10 to 85. Level speeds follow Weidmann's curve, which is carried on past 70, and stair speeds are Fruin's for inside stairs.
 */
export const standardProfiles: Readonly<Record<'under30' | 'from30' | 'from50' | 'from60' | 'from70', Profile>> = {
  under30: { share: 0.145, speed: { uniform: [1.54, 1.62] }, up: 0.55, down: 0.76 },
  from30: { share: 0.364, speed: { uniform: [1.41, 1.54] }, up: 0.5, down: 0.65 },
  from50: { share: 0.204, speed: { uniform: [1.27, 1.41] }, up: 0.42, down: 0.55 },
  from60: { share: 0.16, speed: { uniform: [1.07, 1.27] }, up: 0.42, down: 0.55 },
  from70: { share: 0.127, speed: { uniform: [0.77, 1.07] }, up: 0.42, down: 0.55 },
}
