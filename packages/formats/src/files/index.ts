// What the packages' file readers share.
export { type JsonDocument, type JsonPath, readJson, writtenKeys } from './json.ts'
export { lookalikeProblem, Places } from './places.ts'
export { decodeText, type FileSource, type ReadOptions } from './text.ts'
export { readXml, type XmlElement } from './xml.ts'
