export interface Point {
  readonly x: number
  readonly y: number
}

export interface Size {
  readonly width: number
  readonly height: number
}

export type Box = Point & Size

export const FONT = 'system-ui, sans-serif'
export const TITLE_FONT = `600 13px ${FONT}`
export const SMALL_FONT = `11px ${FONT}`

/** Makes an SVG element. Strings become text, never markup. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | number>> = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag)
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value))
  made.append(...children)
  return made
}

export const translate = ({ x, y }: Point): string => `translate(${x} ${y})`

let ruler: CanvasRenderingContext2D | undefined

export function widthOf(text: string, font = SMALL_FONT): number {
  ruler ??= document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
  ruler.font = font
  return Math.ceil(ruler.measureText(text).width)
}

/** As much of a text as fits a width, with an ellipsis if that is not all. */
export function clip(text: string, width: number, font = SMALL_FONT): string {
  // No letter is narrower than two pixels.
  const letters = [...text.slice(0, width)]
  if (letters.length === [...text].length && widthOf(text, font) <= width) return text
  while (letters.length > 1 && widthOf(`${letters.join('')}…`, font) > width)
    letters.length -= widthOf(letters.join(''), font) > 2 * width ? letters.length >> 2 || 1 : 1
  return `${letters.join('')}…`
}

/** Breaks a list of settings into lines, at its commas. */
export function wrap(text: string, width: number, maxLines: number): string[] {
  const lines: string[] = []
  for (const piece of text === '' ? [] : text.split(', ')) {
    const joined = `${lines.at(-1)}, ${piece}`
    if (lines.length === 0 || (lines.length < maxLines && widthOf(joined) > width)) lines.push(piece)
    else lines[lines.length - 1] = joined
  }
  return lines.map((line) => clip(line, width))
}

/** A path through some points, with its corners rounded. */
export function roundedPath(points: readonly Point[], radius = 8): string {
  const toward = (from: Point, to: Point): string => {
    const share = Math.min(0.5, radius / (Math.hypot(to.x - from.x, to.y - from.y) || 1))
    return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`
  }
  const steps = points.map((point, at) => {
    if (at === 0 || at === points.length - 1) return `${at === 0 ? 'M' : 'L'}${point.x} ${point.y}`
    return `L${toward(point, points[at - 1])}Q${point.x} ${point.y} ${toward(point, points[at + 1])}`
  })
  return steps.join('')
}
