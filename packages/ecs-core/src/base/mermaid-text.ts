/** Writes every character that Mermaid, Markdown or HTML could act on as a character code. */
export function mermaidText(text: string): string {
  return text.replace(/[^\p{L}\p{N} .,=+/?!-]/gu, (character) => `#${character.codePointAt(0)};`)
}
