import { MurmuraError } from '@murmura/ecs-core/base'
import type { XmlElement } from '@murmura/formats/files'
import type { SubtreeOptions } from '../nodes/keys.ts'
import { parseLiteral } from './attributes.ts'
import { requiredAttribute, type TreeElement } from './documents.ts'
import type { TreeSet } from './tree-set.ts'
import { defaultsOf, type Use } from './uses.ts'
import { asKey } from './versions.ts'

/** Whether a use calls a tree by the tree's bare name, as version 3 allows where no node has that name. */
export function callsByName(set: TreeSet, { id, source, element, model, builtIn }: Use): boolean {
  const isNode = model !== undefined || builtIn !== undefined || element.name !== id || element.children.length > 0
  if (isNode || !set.hasTree(id)) return false
  return source.version === 3 || (source.version === undefined && source.documents.subtreeModels.has(id))
}

function mentions({ attributes, children }: XmlElement, key: string): boolean {
  const inAttribute = ([port, text]: [string, string]): boolean =>
    text === '{=}' ? port === key : text.split(/[^\p{L}\p{N}_]/u).includes(key) || text === `{${key}}`
  return Object.entries(attributes).some(inAttribute) || children.some((child) => mentions(child, key))
}

function isAutoremapped({ element: { name, attributes }, source, warn }: Use): boolean {
  const [flag] = ['_autoremap', '__autoremap', '__shared_blackboard'].filter((each) => attributes[each])
  if (flag === undefined || parseLiteral(flag, attributes[flag], 'boolean') === 0) return false
  if (flag === '_autoremap' || source.version !== 4 || name !== 'SubTree') return true
  warn(`"${flag}" has no effect in a file of version 4.`)
  return false
}

function writtenKeys({ id, ports, element, source: { file, version }, warn }: Use): Record<string, string> {
  const remaps = element.children.map((child): [string, string] => {
    if (child.name !== 'remap') throw new MurmuraError(`a <SubTree> takes no children. They go in the tree "${id}".`)
    return [requiredAttribute(file, child, 'internal'), asKey(requiredAttribute(file, child, 'external'))]
  })
  const given = Object.entries(ports)
  if (version === 4 || element.name === 'SubTreePlus') return Object.fromEntries([...given, ...remaps])
  if (version === 3) {
    const keys = given.filter(([, text]) => text.trim() !== '').map(([port, text]) => [port, asKey(text)])
    return Object.fromEntries([...keys, ...remaps])
  }
  for (const [port, text] of given.filter(([, each]) => asKey(each) !== each)) {
    warn(
      `the port "${port}" of the tree "${id}" is read as the text "${text}", but in version 3 that names a key. ` +
        'Say which is meant with BTCPP_format, the "version" option or --tree-version.',
    )
  }
  return Object.fromEntries([...given, ...remaps])
}

/** How a call connects the keys of the tree that it calls. */
export function remappingOf(use: Use, target: TreeElement): SubtreeOptions {
  const { id, source, warn } = use
  const autoremap = isAutoremapped(use)
  const written = writtenKeys(use)
  // Version 3 never reads a model.
  if (autoremap || source.version === 3) return { keys: written, autoremap }
  const model = source.documents.subtreeModels.get(id) ?? target.source.documents.subtreeModels.get(id)
  const keys = { ...defaultsOf(model), ...written }
  for (const port of model?.ports.keys() ?? []) {
    if (Object.hasOwn(keys, port)) continue
    const problem = `the port "${port}" of the tree "${id}" has no default. Map it, or set _autoremap="true".`
    if (source.version === 4 && mentions(target.element, port)) throw new MurmuraError(problem)
    warn(`${problem} The <TreeNodesModel> may be out of date.`)
  }
  return { keys, autoremap }
}
