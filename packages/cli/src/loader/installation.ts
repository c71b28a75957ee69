/** Whether this is a checkout running from source, and not the built package. */
export const fromSource: boolean = new URL(import.meta.url).pathname.endsWith('.ts')

/** The folder that holds `packages` and `demos`: the checkout, or `dist`. */
export const codeUrl: URL = new URL('../../../../', import.meta.url)

export const manifestUrl: URL = new URL(fromSource ? 'package.json' : '../package.json', codeUrl)
