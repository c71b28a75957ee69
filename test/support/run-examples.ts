// Runs the given programs one after another, each in its own folder. One process serves a page, to save start-ups.
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'

for (const program of process.argv.splice(2)) {
  process.chdir(dirname(program))
  await import(pathToFileURL(program).href)
}
// An example may leave a world with threads undisposed.
process.exit()
