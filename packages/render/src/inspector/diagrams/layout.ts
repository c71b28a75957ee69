import type { Diagram } from '@murmura/ecs-core'
import type { Card } from './card.ts'
import type { Box, Point, Size } from './svg.ts'

/** What a layout is made from. */
export interface Brief {
  readonly diagram: Diagram
  readonly cards: readonly Card[]
  readonly direction: 'down' | 'right'
  /** The nodes of a tree whose children are left out. */
  readonly folded: ReadonlySet<number>
}

export interface Route {
  readonly path: string
  /** Where its label or value goes, and the room that there is. */
  readonly label?: Box
}

/** The places of a diagram's nodes and edges. Those that are folded away have none. */
export interface Layout extends Size {
  readonly boxes: readonly (Box | undefined)[]
  readonly routes: readonly (Route | undefined)[]
  readonly headings?: readonly (Point & { readonly text: string })[]
}
