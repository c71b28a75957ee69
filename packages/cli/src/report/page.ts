// The parts of a self-contained HTML report. Each function takes text or data, and returns markup.
import { cssColor, seriesColor, THEMES, type Theme } from '../drawing/colors.ts'
import { escapeMarkup } from '../io/format.ts'
import { plotToSvg } from '../plot/draw-plot.ts'
import type { Plot } from '../plot/plot.ts'

/** The width of the page's text in pixels. Two charts of half this stand side by side. */
export const PAGE_WIDTH = 1160

function styleOf(theme: Theme): string {
  return `
body { max-width: ${PAGE_WIDTH}px; margin: 2rem auto; padding: 0 1.5rem; font: 15px/1.5 system-ui, sans-serif;
  background: ${cssColor(theme.background)}; color: ${cssColor(theme.text)} }
h1, h3 { margin-bottom: 0 }
h2 { margin-top: 2.5rem }
p, th { color: ${cssColor(theme.muted)}; font-weight: normal }
.verdict { color: inherit; border-left: 3px solid ${cssColor(seriesColor(1, theme))}; padding-left: 0.75rem }
.table { overflow-x: auto; margin: 1.25rem 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 0.3rem 0.75rem; text-align: right; border-bottom: 1px solid ${cssColor(theme.grid)} }
th:first-child, td:first-child, .text { text-align: left }
th:first-child, td:first-child { padding-left: 0 }
svg, img { max-width: 100%; height: auto; vertical-align: top }
details { border-top: 1px solid ${cssColor(theme.axis)}; padding: 0.75rem 0 }
summary { cursor: pointer; font-size: 1.1rem }`
}

export function element(tag: string, text: string, className?: string): string {
  return `<${tag}${className ? ` class="${className}"` : ''}>${escapeMarkup(text)}</${tag}>`
}

/** The first row is the heading. Cells are set to the right, but for the first column and those under `textHeadings`. */
export function table(rows: readonly (readonly string[])[], textHeadings: readonly string[] = []): string {
  const classes = rows[0].map((heading) => (textHeadings.includes(heading) ? 'text' : undefined))
  const lines = rows.map(
    (row, index) =>
      `<tr>${row.map((cell, column) => element(index === 0 ? 'th' : 'td', cell, classes[column])).join('')}</tr>`,
  )
  return `<div class="table"><table>\n${lines.join('\n')}\n</table></div>`
}

/** Give the plot the theme of its page. */
export function chart(plot: Plot, width: number, height: number): string {
  return plotToSvg({ ...plot, width, height }).trimEnd()
}

/** A section that folds away under its heading. */
export function details(heading: string, parts: readonly string[], isOpen = false): string {
  return `<details${isOpen ? ' open' : ''}>\n${[element('summary', heading), ...parts].join('\n')}\n</details>`
}

/** A page with no script and nothing to fetch. */
export function page(title: string, parts: readonly string[], theme: keyof typeof THEMES = 'dark'): string {
  const lines = [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">',
    element('title', title),
    `<style>\nhtml { color-scheme: ${theme} }${styleOf(THEMES[theme])}\n</style>`,
    ...parts,
  ]
  return `${lines.join('\n')}\n</html>\n`
}
