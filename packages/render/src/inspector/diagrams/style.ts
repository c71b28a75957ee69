import { element, styleSheet } from '../dom.ts'
import { FONT } from './svg.ts'

const PANE = `
.murmura-diagrams { --back: #0e1322; --panel: #131826; --rule: #272f47; --card: #1c2440; --edge: #56638a; --quiet: #98a3bd; --accent: #6ee7d0;
  position: relative; box-sizing: border-box; display: flex; flex-direction: column; container-type: size; padding: 0; margin: 0; overflow: hidden; border: 0;
  font: 12px/1.45 ${FONT}; color: #dbe2f2; text-align: left; background: var(--panel); color-scheme: dark; }
.murmura-diagrams[hidden], .murmura-diagrams [hidden] { display: none !important; }
.murmura-viewer { height: 100%; }
.murmura-pane { height: var(--height, 48dvh); max-height: 85dvh; border-top: 1px solid #38446b; }
.murmura-pane:popover-open { position: fixed; inset: auto var(--right) 0 var(--left); width: auto; }
.murmura-pane.murmura-large:popover-open { inset: 0; height: auto; max-height: none; }
.murmura-grip { position: absolute; inset: 0 0 auto; height: 7px; cursor: ns-resize; touch-action: none;
  background: linear-gradient(#56638a 0 0) center / 44px 3px no-repeat; }
.murmura-large .murmura-grip { display: none; }
.murmura-diagrams > header { display: flex; flex-wrap: wrap; gap: 5px 12px; align-items: center; padding: 8px 8px 6px; border-bottom: 1px solid var(--rule); }
.murmura-diagrams :is(header, .murmura-tools) :is(button:not(.murmura-link), select) { min-width: 26px; max-width: 190px; height: 26px; padding: 0 7px; overflow: hidden;
  font: inherit; color: inherit; text-overflow: ellipsis; white-space: nowrap; background: #222a44; border: 1px solid var(--rule); border-radius: 5px; cursor: pointer; }
.murmura-diagrams :is(header, .murmura-tools) button:not(.murmura-link):hover { background: #303b5e; }
.murmura-diagrams header select { font-weight: 600 !important; }
.murmura-diagrams header .murmura-modes button[aria-pressed=true] { color: var(--accent); background: #6ee7d01c; border-color: #6ee7d066; }
.murmura-diagrams .murmura-link { height: auto; background: none; }
.murmura-crumbs, .murmura-modes, .murmura-clock, .murmura-corner, .murmura-tools { display: flex; gap: 4px; align-items: center; font-variant-numeric: tabular-nums; }
.murmura-crumbs { flex-wrap: wrap; gap: 6px; }
.murmura-clock { margin-left: auto; }
.murmura-clock > span { margin-right: 4px; }
.murmura-body { display: flex; flex: 1; min-height: 0; }
.murmura-main { position: relative; display: flex; flex: 1; flex-direction: column; min-width: 0; min-height: 0; background: var(--back); }
.murmura-figure { position: relative; display: flex; flex: 1; flex-direction: row-reverse; min-height: 0; }
.murmura-viewport { position: relative; flex: 1; min-width: 0; min-height: 0; }
.murmura-figure > .murmura-tools { box-sizing: content-box; flex: none; flex-direction: column; align-items: stretch; width: 58px; padding: 6px; }
.murmura-tools > button { flex: 0 1 auto; min-height: 18px; }
.murmura-tools .overview { flex: 0 1 96px; min-width: 0; min-height: 26px; margin-top: auto; }
.murmura-message { position: absolute; inset: 40% 10% auto; color: var(--quiet); text-align: center; pointer-events: none; }
.murmura-banner { padding: 4px 10px; color: var(--quiet); background: #1a2136; overflow-wrap: anywhere; }
.murmura-banner:empty { display: none; }
.murmura-banner.murmura-stopped { color: #ffe2a3; background: #3a3016; }
.murmura-sidebar { box-sizing: border-box; flex: none; width: clamp(200px, 24cqw, 280px); overflow-y: auto; overflow-wrap: break-word; border-left: 1px solid var(--rule); }
.murmura-sidebar > * { padding: 7px 10px; border-bottom: 1px solid var(--rule); }
.murmura-sidebar h3 { margin: 6px 0 2px; font: 600 10px/1.6 ${FONT}; color: var(--quiet); text-transform: uppercase; letter-spacing: .07em; }
.murmura-sidebar h3:first-child { margin-top: 0; }
.murmura-sidebar h3.murmura-name { font-size: 13px; color: inherit; text-transform: none; letter-spacing: 0; }
.murmura-sidebar .murmura-line > * { min-width: 0; }
.murmura-line:has(> .murmura-boxes) { align-items: center; }
.murmura-sidebar .murmura-group .murmura-link { flex: none; max-width: 100%; }
.murmura-sidebar .murmura-brief > * { flex: 0 1 auto; }
.murmura-bare .murmura-sidebar { display: none; }
.murmura-boxes { display: flex; flex: none; }
.murmura-boxes label { display: inline-flex; gap: 3px; align-items: center; padding: 2px 0 2px 7px; cursor: pointer; }
.murmura-boxes input { width: 13px; height: 13px; margin: 0; accent-color: #ff5d73; }
.murmura-stop::before { content: '●'; color: #ff5d73; }
.murmura-stop > button { flex: none; height: auto; padding: 0 6px; font: inherit; color: inherit; background: none; border: 0; cursor: pointer; }
.murmura-history button { display: flex; gap: 8px; width: 100%; height: auto; padding: 1px 4px; font: inherit; color: inherit; text-align: left; background: none; border: 0; border-radius: 3px; cursor: pointer; }
.murmura-history button > * { min-width: 0; }
.murmura-history button:hover, .murmura-history .murmura-now { background: #2a3350; }
.murmura-history :is(.murmura-future, .murmura-lost) { opacity: .5; }
.murmura-history .murmura-lost { cursor: default; }
.murmura-history .murmura-tick { flex: none; min-width: 28px; color: var(--quiet); text-align: right; font-variant-numeric: tabular-nums; }
@container (max-width: 620px) {
  .murmura-body, .murmura-figure { flex-direction: column; }
  .murmura-figure > .murmura-tools { flex-direction: row; width: auto; height: 26px; padding-top: 2px; }
  .murmura-tools .overview { margin: 0 0 0 auto; }
  .murmura-sidebar { width: auto; height: 27%; border-top: 1px solid var(--rule); border-left: 0; }
  .murmura-crumbs { flex: 1 0 calc(100% - 102px); }
  .murmura-modes, .murmura-clock { order: 1; }
  .murmura-diagrams header .murmura-modes button { max-width: 31cqw; }
  .murmura-diagrams > header { column-gap: 4px; }
  .murmura-clock > span { display: none; }
}`

const DRAWING = `
.murmura-figure {
  .paper { position: absolute; inset: 0; width: 100%; height: 100%; font: 11px ${FONT}; fill: #c9d1e4; cursor: grab; user-select: none; touch-action: none; text-rendering: geometricPrecision; }
  .paper:active { cursor: grabbing; }
  :focus { outline: none; }
  .paper:focus-visible { outline: 1px solid var(--accent); outline-offset: -1px; }
  [role=button] { cursor: pointer; }
  [data-tone=active] { --tone: #ffc94d; } [data-tone=success] { --tone: #4fdc9a; } [data-tone=failure] { --tone: #ff7585; } [data-tone=neutral] { --tone: #a5afc9; }
  .composite, .controller { --role: #7aa7ff; } .decorator, .actuator { --role: #c792ff; } .subtree, .parameter { --role: #9aa5bd; }
  .action { --role: #d8def0; } .condition, .sensor { --role: #58c4dd; }
  [data-type] { --type: #8792ab; } [data-type=boolean] { --type: #b1739b; } [data-type=number] { --type: #8fb0c9; }
  [data-type=vector] { --type: #8585f0; } [data-type=object] { --type: #e09a5a; } [data-type=text] { --type: #58c4dd; }
  .middle { text-anchor: middle; } .end { text-anchor: end; }
  .title { font-size: 13px; font-weight: 600; fill: #eef2fb; }
  .detail { fill: var(--quiet); }
  .heading { font-weight: 600; fill: var(--quiet); text-transform: uppercase; letter-spacing: .08em; }
  .glyph { font-size: 13px; font-weight: 700; fill: #10162a; }
  .tint { fill: var(--role); }
  .ring { fill: none; stroke: #ffffff22; }
  .final .ring { stroke: #8792ab; }
  .socket { fill: var(--type); stroke: var(--back); }
  .body { fill: var(--card); stroke: #3d496e; stroke-width: 1.2; }
  .frame > .body { fill: #ffffff08; }
  .initial > .body { fill: #a5afc9; stroke: none; }
  .any > .body { fill: none; stroke-dasharray: 2 3; } .any > .title { font-weight: 400; font-style: italic; fill: var(--quiet); }
  .dashed > :is(.body, .line), .exclusion > .line { stroke-dasharray: 6 4; }
  .node[role=button]:hover > .body { stroke: #8fa0d0; }
  .node[data-tone]:not([data-tone=dormant]) > .body { fill: color-mix(in srgb, var(--tone) var(--heat, 17%), var(--card)); stroke: var(--tone); stroke-width: 2; }
  .node.frame[data-tone]:not([data-tone=dormant]) > .body { fill: color-mix(in srgb, var(--tone) 5%, transparent); stroke-width: 1.4; }
  .node[data-tone=dormant] > :not(.halo, .stop) { opacity: .45; }
  .halo { fill: none; stroke-width: 1.5; }
  .node:is([aria-pressed=true], :focus-visible) > .halo, :focus-visible > rect:not(.body) { stroke: #fff; }
  .stop { display: none; fill: #ff4560; stroke: var(--back); stroke-width: 1.5; } .stops > .stop { display: block; }
  .chip rect { fill: #0e132299; } .chip[role=button] { fill: var(--accent); } .chip[role=button] rect { stroke: #6ee7d066; } .chip[role=button]:hover rect { fill: #6ee7d033; }
  .badges { pointer-events: none; }
  .badge rect { fill: var(--tone); stroke: var(--back); } .badge text { font-weight: 700; fill: #10162a; }
  .faded rect { fill: var(--back); stroke: color-mix(in srgb, var(--tone) 55%, var(--back)); } .faded text { fill: color-mix(in srgb, var(--tone) 80%, var(--back)); }
  .folder rect { fill: var(--back); stroke: var(--edge); } .folded rect { fill: #303b5e; } .folder:hover rect { stroke: var(--accent); }
  .line { fill: none; stroke: var(--tone, var(--type, var(--edge))); stroke-width: 1.4; }
  .arrow { fill: var(--tone, #7583ad); }
  .edge[data-tone] > .line { stroke-width: 2.6; }
  .caption > rect { fill: #151b2d; stroke: var(--tone, none); } .caption > text { fill: var(--tone, #b3bdd4); }
  .value > rect { fill: #0a0e19; stroke: var(--tone, #3d496e); } .value > text { fill: var(--tone, #eef2fb); }
  .overview { box-sizing: border-box; padding: 3px; overflow: hidden; background: var(--panel); border: 1px solid var(--rule); border-radius: 5px; cursor: crosshair; touch-action: none; }
  .overview rect { fill: var(--tone, #56638a); stroke: var(--tone, #56638a); stroke-width: .6; vector-effect: non-scaling-stroke; }
  .overview .frame { fill: none; }
  .overview .window { fill: #ffffff12; stroke: #dbe2f2; stroke-width: 1; }
}`

/** The style sheets of a pane or viewer, which may stand outside any inspector. */
export function diagramStyle(): HTMLElement {
  return Object.assign(element('div', '', styleSheet(), element('style', '', PANE + DRAWING)), { hidden: true })
}
