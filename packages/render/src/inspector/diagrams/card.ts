import type { Definition, Diagram } from '@murmura/ecs-core'
import type { DiagramNode } from '@murmura/ecs-core/kit'
import { rounded } from '../behaviours.ts'
import { isDrawable } from '../tracing/drawable.ts'
import { clip, type Point, type Size, svg, TITLE_FONT, widthOf, wrap } from './svg.ts'

/** A node's face, measured. A state that has others inside it is drawn larger, with this at its top. */
export interface Card extends Size {
  /** Where the wires of its sockets end, from its top. */
  readonly inputs: readonly number[]
  readonly outputs: readonly number[]
  draw(size: Size, open: (held: Definition) => void): SVGElement[]
}

const MAX_TEXT = 190
const MAX_TITLE = 250
const PADDING = 10
const GLYPH = 24
const [TITLE_HEIGHT, LINE, ROW] = [30, 14, 20]

const GLYPHS: readonly (readonly [type: RegExp, glyph: string])[] = [
  [/parallel/i, '⇉'],
  [/sequence/i, '→'],
  [/selector|fallback/i, '?'],
  [/repeat|retry|loop|until|keeprunning/i, '↻'],
  [/invert/i, '¬'],
]
const ROLE_GLYPHS: Readonly<Record<string, string>> = {
  composite: '⋔',
  decorator: '◇',
  subtree: '⊞',
  action: '▸',
  condition: 'if',
  parameter: '=',
}

function glyphOf({ role, type = '' }: DiagramNode): string | undefined {
  const isControl = role === 'composite' || role === 'decorator'
  return (isControl && GLYPHS.find(([pattern]) => pattern.test(type))?.[1]) || ROLE_GLYPHS[role]
}

const text = (className: string, { x, y }: Point, content: string): SVGElement =>
  svg('text', { class: className, x, y }, content)

/** Makes an element answer a click and the keyboard, like a button. */
export function pressable<Made extends SVGElement>(made: Made, label: string, onPress: () => void): Made {
  for (const [name, value] of Object.entries({ role: 'button', tabindex: '0', 'aria-label': label }))
    made.setAttribute(name, value)
  const press = (event: Event): void => {
    event.stopPropagation()
    event.preventDefault()
    onPress()
  }
  made.addEventListener('click', press)
  made.addEventListener('keydown', (event) => (event.key === 'Enter' || event.key === ' ') && press(event))
  return made
}

function chipOf(held: Definition, { x, y }: Point, width: number, open: (held: Definition) => void): SVGElement {
  const label = clip(held.name, MAX_TEXT - 24)
  const chip = svg('g', { class: 'chip' }, svg('rect', { x, y, width, height: ROW - 3, rx: 4 }))
  chip.append(text('', { x: x + 6, y: y + 12.5 }, label))
  if (!isDrawable(held)) return chip
  chip.append(text('end', { x: x + width - 6, y: y + 12.5 }, '›'))
  return pressable(chip, `Open ${held.name}`, () => open(held))
}

/** The dot at which a state starts, or the circle of a history state. */
function markOf({ role, detail = '' }: DiagramNode): Card {
  const size = role === 'initial' ? 12 : 30
  const draw = (): SVGElement[] => [
    svg('rect', { class: 'body', width: size, height: size, rx: size }),
    ...(role === 'initial' ? [] : [text('title middle', { x: 15, y: 19.5 }, detail.includes('deep') ? 'H*' : 'H')]),
  ]
  return { width: size, height: size, inputs: [], outputs: [], draw }
}

export function cardOf(node: DiagramNode, kind: Diagram['kind']): Card {
  const { role, label, type = label, detail = '', holds = [], inputs = [], outputs = [] } = node
  if (role === 'initial' || role === 'history') return markOf(node)
  const glyph = glyphOf(node)
  const left = glyph === undefined ? PADDING + 2 : GLYPH + PADDING
  const title = clip(label, MAX_TITLE, TITLE_FONT)
  const room = Math.max(MAX_TEXT, widthOf(title, TITLE_FONT))
  const lines = [...(label.startsWith(type) ? [] : [clip(type, room)]), ...wrap(rounded(detail), room, 3)]
  const inputTexts = inputs.map(({ name, constant }) =>
    clip(constant === undefined ? name : `${name} = ${rounded(constant)}`, MAX_TEXT),
  )
  const outputTexts = outputs.map(({ name }) => clip(name, MAX_TEXT))
  const rows = Array.from({ length: Math.max(inputs.length, outputs.length) }, (_, row) => row)
  const width = Math.max(
    kind === 'bricks' ? 64 : 92,
    left + widthOf(title, TITLE_FONT) + PADDING + 2,
    ...lines.map((line) => left + widthOf(line) + PADDING),
    ...holds.map(({ name }) => Math.min(MAX_TEXT, widthOf(name) + 24) + 2 * PADDING),
    ...rows.map((row) => widthOf(inputTexts[row] ?? '') + widthOf(outputTexts[row] ?? '') + 4 * PADDING),
  )
  const chipsTop = TITLE_HEIGHT + lines.length * LINE
  const rowsTop = chipsTop + holds.length * ROW + (holds.length > 0 ? 4 : 0)
  const height = rowsTop + rows.length * ROW + (rows.length > 0 ? 6 : 0)
  const levelOf = (_: unknown, row: number): number => rowsTop + row * ROW + ROW / 2 + 2
  const socketOf = (socketType: string, x: number, row: number): SVGElement =>
    svg('circle', { class: 'socket', 'data-type': socketType, cx: x, cy: levelOf(0, row), r: 4 })
  return {
    width,
    height,
    inputs: inputs.map(levelOf),
    outputs: outputs.map(levelOf),
    draw: ({ width: full, height: tall }, open) => [
      svg('rect', { class: 'body', width: full, height: tall, rx: kind === 'statechart' ? 10 : 6 }),
      ...(role === 'final'
        ? [svg('rect', { class: 'ring', x: 3, y: 3, width: full - 6, height: tall - 6, rx: 7 })]
        : []),
      ...(kind === 'bricks' && role !== 'state'
        ? [svg('rect', { class: 'tint', x: 3, y: 6, width: 3, height: tall - 12 })]
        : []),
      ...(glyph === undefined
        ? []
        : [
            svg('rect', { class: 'tint', x: 6, y: 5, width: 20, height: 20, rx: 4 }),
            text('glyph middle', { x: 16, y: 19.5 }, glyph),
          ]),
      text('title', { x: left, y: 19.5 }, title),
      ...lines.map((line, at) => text('detail', { x: left, y: TITLE_HEIGHT + 5 + at * LINE }, line)),
      ...holds.map((held, at) => chipOf(held, { x: PADDING, y: chipsTop + at * ROW }, width - 2 * PADDING, open)),
      ...(rows.length > 0 ? [svg('path', { class: 'ring', d: `M0 ${rowsTop}h${full}` })] : []),
      ...inputs.flatMap(({ type: carried, constant }, row) => [
        text(constant === undefined ? '' : 'detail', { x: PADDING, y: levelOf(0, row) + 4 }, inputTexts[row]),
        ...(constant === undefined ? [socketOf(carried, 0, row)] : []),
      ]),
      ...outputs.flatMap(({ type: carried }, row) => [
        text('end', { x: full - PADDING, y: levelOf(0, row) + 4 }, outputTexts[row]),
        socketOf(carried, full, row),
      ]),
    ],
  }
}
