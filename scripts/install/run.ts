import { spawnSync } from 'node:child_process'

// npm tells its scripts about the package that it is running, which would mislead an npm started from one.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|npm_config_(local_prefix|loglevel)|INIT_CWD)/.test(name),
  ),
)

/** Returns a command's standard output, or throws with all that it printed. */
export function run(cwd: string, command: string, ...parameters: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, parameters, {
    cwd,
    env,
    encoding: 'utf8',
    timeout: 600_000,
  })
  if (status === 0) return stdout
  throw new Error(`${command} ${parameters.join(' ')} failed in ${cwd}:\n${error ?? ''}${stdout}${stderr}`)
}
