/** The mods screen, in the colours of the kit's menus. A page may set the three `--mods-` properties. */
export const STYLES = `
dialog, .corner {
  --accent: var(--mods-accent, #ffd777);
  font: 15px/1.4 var(--mods-font, system-ui, sans-serif);
  color: #ddd6c4; background: var(--mods-background, #0b0a14f2); color-scheme: dark;
}
dialog {
  box-sizing: border-box; width: 560px; max-width: calc(100vw - 16px); max-height: calc(100dvh - 16px);
  padding: 16px 20px; border: 1px solid #7a6440; outline: 3px solid #0b0a14; overflow-wrap: anywhere;
  text-align: left; flex-direction: column; gap: 12px;
}
dialog[open] { display: flex }
dialog::backdrop { background: #000a }
h2, p, ol { margin: 0; padding: 0 }
h2 { padding-bottom: 8px; border-bottom: 1px solid #7a6440; color: var(--accent); font-size: 20px; text-align: center }
main { overflow: auto }
ol + p:not(.empty) { margin-top: 12px }
:is(ol, p):empty { display: none }
li { display: flex; flex-wrap: wrap; align-items: center; gap: 0 4px; padding: 6px 2px; border-bottom: 1px solid #ffffff18 }
li button { flex: none; width: 40px; padding: 0; font-size: 12px }
li div { flex: 100%; padding-left: 32px }
label, button, a { box-sizing: border-box; min-height: 40px }
label { display: flex; flex: 1; align-items: center; gap: 12px; min-width: 0; cursor: pointer }
a { display: flex; align-items: center }
label input { flex: none; width: 20px; height: 20px; margin: 0; accent-color: var(--accent) }
b { color: #fff }
small { display: block; margin-top: 2px }
p, small, .off b, .off span { color: #a39c90 }
p { font-size: 13px; white-space: pre-line }
.empty { padding: 32px 24px; border: 1px dashed #7a6440; font-size: 15px; text-align: center }
.fault { color: #ff9a80 }
.doubt, a { color: var(--accent) }
footer { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 16px }
footer > :last-child { margin-left: auto }
button { padding: 7px 16px; border: 1px solid #7a6440; background: #ffffff0d; color: inherit; font: inherit; cursor: pointer }
button:enabled:hover { border-color: var(--accent) }
button:disabled { opacity: 0.25; cursor: default }
.first { background: var(--accent); color: #1d1204 }
:is(button, input, a):focus-visible, .pad :focus { outline: 2px solid #fff; outline-offset: -1px }
.corner { position: absolute; padding: 4px 12px; font-size: 13px; opacity: 0.8 }
@media (height < 420px) { dialog { gap: 6px; padding-block: 8px } h2 { padding-bottom: 4px; font-size: 16px } }
`;
