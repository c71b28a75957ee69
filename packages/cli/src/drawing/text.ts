/** How text is placed. Its `y` is the middle of a capital letter. */
export interface TextStyle {
  readonly size: number
  readonly color: number
  readonly align?: 'start' | 'middle' | 'end'
}

function emsOf(character: string): number {
  if (/\p{M}/u.test(character)) return 0
  if (/[ .,:;'|!·()/fijlrtIJ-]/.test(character)) return 0.34
  if (/[mwMW%@\u2e80-\u{10ffff}]/u.test(character)) return 1
  return /\p{Lu}/u.test(character) ? 0.7 : 0.63
}

/** About how wide a text is, in pixels. It cannot be exact, since a page draws an SVG in a font of its own. */
export function textWidth(text: string, size: number): number {
  return [...text].reduce((sum, character) => sum + emsOf(character), 0) * size
}
