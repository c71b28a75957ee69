import type { Node } from './node.ts'

/** A node's settings in a few words, for diagrams and the inspector. */
export function detailOf({ spec, ports, scripts, options }: Node): string {
  const settings = { ...ports, ...spec.remapping?.ports }
  return [
    spec.interrupt,
    ...(spec.keys ?? []),
    ...(spec.scripts ?? []).map((script) => script.source),
    ...Object.entries(settings).map(([name, value]) => `${name}: ${value}`),
    spec.remapping?.autoremap && 'autoremap',
    spec.abort && spec.abort !== 'none' && `abort: ${spec.abort}`,
    options.instant === false && 'not instant',
    ...Object.entries(scripts).map(([name, script]) => `${name}: ${script.source}`),
  ]
    .filter(Boolean)
    .join(', ')
    .replace(/\s+/g, ' ')
}
