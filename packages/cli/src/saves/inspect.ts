import { formatBytes, formatNumber, formatTable } from '../io/format.ts'
import { type OpenSave, openSave } from './open-save.ts'

/** Names come from the file, so they must not reach the terminal as control codes. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd')
}

function listOf(entries: object, separator: string): string {
  return Object.entries(entries)
    .map((entry) => entry.join(separator))
    .join(', ')
}

function formatSave({ file, bytes, info }: OpenSave): string {
  const { format, version, scenario, tick, tickRate, seed, hash, entities, components, otherState, recording } = info
  const facts = [
    ['scenario', scenario?.name ?? 'none'],
    ['parameters', listOf(scenario?.params ?? {}, '=') || 'none'],
    ['data version', `${version}`],
    ['seed', `${seed}`],
    [recording ? 'first tick' : 'tick', `${tick}, at ${tickRate} a second`],
    ...(recording
      ? [['last tick', `${recording.lastTick}, after ${recording.inputs} inputs and ${recording.hashes} hashes`]]
      : []),
    ['entities', formatNumber(entities)],
    ['hash', hash],
    ['other state', otherState.join(', ') || 'none'],
  ]
  const rows = components.map(({ kind, name, entities, fields }) => [
    name,
    kind,
    formatNumber(entities),
    listOf(fields, ': '),
  ])
  const tables = [facts, [['component', 'kind', 'entities', 'fields'], ...rows]]
  return [
    `${file}: a ${recording ? 'recording' : 'save'} in format ${format}, ${formatBytes(bytes.length)}`,
    ...tables.map((table) =>
      formatTable(
        table.map((row) => row.map(printable)),
        4,
      ),
    ),
  ].join('\n\n')
}

export function inspect(file: string, { json }: { readonly json?: boolean }): void {
  const opened = openSave(file)
  console.log(json ? JSON.stringify(opened.info, null, 2) : formatSave(opened))
}
