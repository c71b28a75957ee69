// The web app's journeys as one of ours. Its exits are shared; a checkpoint is a stage of each journey that has it.
import { show, suggest } from '@murmura/ecs-core/base'
import type { JsonDocument, JsonPath } from '@murmura/formats/files'
import type { Polygon } from '../geometry/polygon.ts'
import type { JourneyStage, NextStage } from '../journeys/stages.ts'
import { type Config, faultAt } from './config.ts'

type Journey = Config['journeys'][number]

/** Lays out the stages that people can come to, as they are asked for. */
export class Routes {
  readonly stages: Record<string, JourneyStage> = {}
  private readonly config: Config
  private readonly document: JsonDocument
  private readonly areas: ReadonlyMap<string, Polygon>
  private readonly begun = new Set<string>()

  /** `areas` has those of the exits, the checkpoints and the distributions. */
  constructor(config: Config, document: JsonDocument, areas: ReadonlyMap<string, Polygon>) {
    this.config = config
    this.document = document
    this.areas = areas
    for (const [name, exit] of Object.entries(config.exits)) {
      const isThrottled = exit.enable_throughput_throttling && exit.max_throughput > 0
      this.stages[name] = { exit: areas.get(name) as Polygon, ...(isThrottled && { throughput: exit.max_throughput }) }
    }
  }

  /** The stage at which the people of a distribution start; `undefined` if no journey leads from it. */
  firstStage(distribution: string): string | undefined {
    const choices = this.config.journeys.map((journey) => this.sharesFrom(journey, distribution))
    const shares = new Map<string, number>()
    for (const choice of choices) {
      const total = choice.reduce((sum, [, share]) => sum + share, 0)
      for (const [stage, share] of choice) shares.set(stage, (shares.get(stage) ?? 0) + share / total)
    }
    if (shares.size < 2) return [...shares.keys()][0]
    // They stand in it already, and so choose at once.
    const waypoint = this.areas.get(distribution) as Polygon
    this.stages[distribution] = { waypoint, next: { random: Object.fromEntries(shares) } }
    return distribution
  }

  /** Our stages that follow one of a journey's, with their weights. */
  private sharesFrom(journey: Journey, from: string): [stage: string, share: number][] {
    const path = ['journeys', this.config.journeys.indexOf(journey)]
    const routed = this.config.waypoint_routing[from]?.[journey.id]?.destinations.filter(
      ({ percentage }) => percentage > 0,
    )
    if (routed?.length) {
      const place = ['waypoint_routing', from, journey.id]
      return routed.map(({ target, percentage }) => [this.stageFor(journey, target, place), percentage])
    }
    const own = [...journey.transitions, ...this.config.transitions.filter((each) => each.journey_id === journey.id)]
    const links = own.length > 0 ? own : this.linksInOrder(journey)
    const stranger = links.find((link) => !this.areas.has(link.from))
    if (stranger) this.refuse(path, stranger.from, [...this.areas.keys()])
    const targets = new Set(links.filter((link) => link.from === from).map(({ to }) => to))
    return [...targets].map((target) => [this.stageFor(journey, target, path), 1])
  }

  /** Without transitions, each of a journey's stages leads to the next that is not a distribution. */
  private linksInOrder({ stages }: Journey): { from: string; to: string }[] {
    return stages.flatMap((from, index) => {
      const to = stages.slice(index + 1).find((id) => !Object.hasOwn(this.config.distributions, id))
      return to === undefined ? [] : [{ from, to }]
    })
  }

  private stageFor(journey: Journey, id: string, path: JsonPath): string {
    const { exits, checkpoints } = this.config
    if (Object.hasOwn(exits, id)) return id
    if (!Object.hasOwn(checkpoints, id)) this.refuse(path, id, Object.keys({ ...exits, ...checkpoints }))
    const name = `${journey.id}: ${id}`
    if (this.begun.has(name)) return name
    this.begun.add(name)
    const shares = this.sharesFrom(journey, id)
    if (shares.length === 0) throw faultAt(this.document, path, `leads nowhere from ${show(id)}. Join it to an exit.`)
    const next: NextStage<string> = shares.length === 1 ? shares[0][0] : { random: Object.fromEntries(shares) }
    const { waiting_time: mean, waiting_time_distribution: kind, waiting_time_std: deviation } = checkpoints[id]
    const wait = kind === 'gaussian' && mean > 0 ? { normal: [mean, deviation] as const } : mean
    this.stages[name] = { waypoint: this.areas.get(id) as Polygon, wait, next }
    return name
  }

  private refuse(path: JsonPath, id: string, known: string[]): never {
    throw faultAt(this.document, path, `names the stage ${show(id)}, which is not there. ${suggest(id, known)}`)
  }
}
