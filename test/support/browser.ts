import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium, type LaunchOptions } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
]

/** Without these, a machine with no graphics card has no WebGPU that can draw. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
]

const executablePath =
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync)

/** For `describe.skipIf`. Never true in CI, where a missing browser must fail the tests. */
export const noBrowser: boolean = executablePath === undefined && !process.env.MURMURA_REQUIRE_BROWSER

export function launchOptions(flags: readonly string[] = []): LaunchOptions {
  if (executablePath === undefined)
    throw new Error('There is no Chromium on the PATH. Install it, or set CHROMIUM_PATH.')
  return { executablePath, args: [...QUIET, ...flags] }
}

export function launchBrowser(flags: readonly string[] = []): Promise<Browser> {
  return chromium.launch(launchOptions(flags))
}
