// Neither library comes with types. The readers describe what they use of the results.
declare module '@terraformer/wkt' {
  export function wktToGeoJSON(text: string): unknown
}

declare module 'dxf' {
  export function parseString(text: string): unknown
  export function toPolylines(parsed: unknown): { polylines: { vertices: [number, number][] }[] }
}
