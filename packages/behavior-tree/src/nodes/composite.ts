import { checkChoice } from '@murmura/ecs-core/base'
import { type CompositeRule, CompositeRunner } from '../engine/composite-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Abort, Node, type NodeSpec } from '../node.ts'

/** Options that most composites take before their children. */
export interface CompositeOptions {
  /** Conditional aborts: when the conditions among the children are checked again. Default: `none`. */
  readonly abort?: Abort
}

export function checkAbort(type: string, { abort = 'none' }: CompositeOptions): Abort {
  return checkChoice(`${type}: "abort"`, abort, ['none', 'self', 'lowerPriority', 'both'])
}

/** A composite that follows a rule written for one entity. */
export function compositeNode(spec: Omit<NodeSpec, 'kind' | 'runner'>, rule: (site: Site) => CompositeRule): Node {
  return new Node({ ...spec, kind: 'composite', runner: (site) => new CompositeRunner(site, rule(site)) })
}
