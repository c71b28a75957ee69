const SAMPLE_BYTES = 16_384
const DECLARED_ENCODING = /<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)["']/i
const JAPANESE_RUN_OR_STRAY = /([\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+)|[\u0080-\u024f\ue000-\uf8ff\ufffd]/g
const KANA = /[\u3041-\u30ff]/

/** Decodes bytes, with U+FFFD in place of each bad one. */
export function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(encoding)
  // Some versions of Node decode windows-1252 wrongly unless they are streaming.
  return decoder.decode(bytes, { stream: true }) + decoder.decode()
}

function isSupported(encoding: string): boolean {
  try {
    return new TextDecoder(encoding).encoding !== ''
  } catch {
    return false
  }
}

function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0
}

/** UTF-16 shows by its byte order mark, or by the zero that is half of each ASCII character. */
function wideEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  const head = bytes.subarray(0, 512)
  const zeros = [0, 0]
  for (let at = 0; at < head.length; at++) if (head[at] === 0) zeros[at % 2]++
  if (Math.max(...zeros) * 16 <= head.length) return undefined
  if (zeros[1] > 4 * zeros[0]) return 'utf-16le'
  return zeros[0] > 4 * zeros[1] ? 'utf-16be' : undefined
}

/** Above zero if the text reads as Japanese. Misread accents turn into a kanji or two inside a Latin word. */
function japaneseScore(text: string): number {
  let score = 0
  for (const { 1: run, index } of text.matchAll(JAPANESE_RUN_OR_STRAY)) {
    if (run === undefined) score -= 2
    else if (KANA.test(run)) score += 2 * run.length
    else if (run.length <= 2 && /[a-z]/i.test(text.charAt(index - 1) + text.charAt(index + run.length))) score -= 1
    else score += run.length
  }
  return score
}

function legacyEncoding(sample: Uint8Array): string {
  let best = 'windows-1252'
  let bestScore = 0
  for (const encoding of ['shift_jis', 'euc-jp'].filter(isSupported)) {
    const score = japaneseScore(decodeAs(encoding, sample))
    if (score > bestScore) [best, bestScore] = [encoding, score]
  }
  return best
}

/** The likeliest encoding of a file. What the bytes show outranks a declaration, which editors leave unchanged. */
export function detectEncoding(bytes: Uint8Array): string {
  const wide = wideEncoding(bytes)
  if (wide !== undefined) return wide
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'utf-8'
  const firstNonAscii = bytes.findIndex((byte) => byte > 127)
  const sample = bytes.subarray(Math.max(0, firstNonAscii - 1), firstNonAscii + SAMPLE_BYTES)
  const asUtf8 = decodeAs('utf-8', sample)
  const badCount = countOf(/\ufffd/g, asUtf8)
  if (countOf(/[\u0080-\ufffc]/g, asUtf8) > 2 * badCount) return 'utf-8'
  const declared = DECLARED_ENCODING.exec(decodeAs('utf-8', bytes.subarray(0, 1024)))?.[1]
  if (declared !== undefined && isSupported(declared) && !new TextDecoder(declared).encoding.startsWith('utf')) {
    return declared
  }
  return badCount === 0 ? 'utf-8' : legacyEncoding(sample)
}
