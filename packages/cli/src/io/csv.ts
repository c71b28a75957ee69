export type Cell = string | number | boolean | undefined

function encode(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '')
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

export function formatCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(encode).join(',')}\n`).join('')
}
