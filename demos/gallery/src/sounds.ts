const RATE = 22_050
const SECONDS = 0.22
const PENTATONIC = [0, 2, 4, 7, 9, 12]

/** A short chime whose two notes follow from its name, so that the demos need no sound files. */
export function chime(name: string): AudioBuffer {
  const code = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7)
  const notes = [code, code >> 3].map((pick) => 440 * 2 ** (PENTATONIC[pick % PENTATONIC.length] / 12))
  const buffer = new AudioBuffer({ length: RATE * SECONDS, sampleRate: RATE })
  const samples = buffer.getChannelData(0)
  let phase = 0
  for (let index = 0; index < samples.length; index++) {
    const progress = index / samples.length
    phase += (2 * Math.PI * notes[progress < 0.3 ? 0 : 1]) / RATE
    samples[index] = 0.12 * Math.sin(phase) * Math.min(1, progress * 40) * (1 - progress) ** 2
  }
  return buffer
}
