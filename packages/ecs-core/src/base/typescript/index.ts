/** The module that teaches a thread of Node to load TypeScript. Each thread that needs it imports it. */
export function typeScriptLoader(): string {
  // Not `new URL(…)`, which would make bundlers copy the file into pages.
  return import.meta.url.replace(/[^/]*$/, 'register.js')
}
