import type { XmlElement } from '@murmura/formats/files'
import { SCRIPT_OPTIONS } from '../node.ts'

/** A major version of BehaviorTree.CPP. */
export type Version = 3 | 4

/** What version 4 writes in place of a node or an attribute of version 3. */
export const VERSION_3_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    SequenceStar: 'SequenceWithMemory',
    FallbackStar: 'Fallback',
    SubTreePlus: 'SubTree',
    RetryUntilSuccesful: 'RetryUntilSuccessful',
    BlackboardCheckInt: 'Precondition',
    BlackboardCheckDouble: 'Precondition',
    BlackboardCheckString: 'Precondition',
    BlackboardCheckBool: 'Precondition',
    remap: 'attributes of the SubTree',
    threshold: 'success_count',
    success_threshold: 'success_count',
    failure_threshold: 'failure_count',
    __autoremap: '_autoremap',
    __shared_blackboard: '_autoremap',
  }),
)

const VERSION_4_NAMES = new Set([
  ...['SequenceWithMemory', 'Script', 'ScriptCondition', 'Precondition', 'success_count', 'failure_count'],
  ...['autoremap', ...SCRIPT_OPTIONS].map((name) => `_${name}`),
])

/** The names in an element that the library gives a meaning, as opposed to those of a user's ports. */
export function libraryNames({ name, attributes }: XmlElement): string[] {
  // Groot 1 lists `__shared_blackboard` among the ports of each subtree in its model.
  const declared = name.endsWith('_port') && attributes.name?.startsWith('__') ? [attributes.name] : []
  const id = name === 'BehaviorTree' || name.startsWith('SubTree') ? name : (attributes.ID ?? name)
  const own = Object.keys(attributes).filter((attribute) => id === 'Parallel' || attribute.startsWith('_'))
  return [id, ...own, ...declared]
}

/** The first name in a file that only version 3 has, and the same for version 4. */
export function signsOf(element: XmlElement, signs: { [V in Version]?: string } = {}): typeof signs {
  for (const name of libraryNames(element)) {
    if (VERSION_3_NAMES.has(name)) signs[3] ??= name
    if (VERSION_4_NAMES.has(name)) signs[4] ??= name
  }
  for (const child of element.children) signsOf(child, signs)
  return signs
}

/** A port's text where version 3 expects a key, which needs no braces there. */
export function asKey(text: string): string {
  return /^\s*(\{.*\})?\s*$/s.test(text) ? text : `{${text}}`
}

/** A port's text as version 4 writes it. `version` is undefined where the file leaves it open. */
export function modernPort(text: string, version: Version | undefined, isOutput: boolean): string {
  if (version === 4) return text
  if (/^\$\{[^{}]+\}$/.test(text)) return text.slice(1)
  return isOutput || (version === 3 && text === '=') ? asKey(text) : text
}
