/** Makes elements. Children that are strings become text, so a name from a level can never become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label: string, onclick: () => void, title = ''): HTMLButtonElement =>
  element('button', { type: 'button', onclick, title }, label);

/** A hidden input, to click. With `webkitdirectory` it chooses a folder. The same choice can be made twice. */
export function filePicker(webkitdirectory: boolean, take: (files: FileList) => void): HTMLInputElement {
  const input = element('input', { type: 'file', multiple: true, hidden: true, webkitdirectory });
  input.onchange = () => {
    if (input.files?.length) take(input.files);
    input.value = '';
  };
  return input;
}

export function saveFile(content: Uint8Array | string, name: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  element('a', { href, download: name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_') }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** In the screen's own pixels. */
export const sizeOf = ({ clientWidth, clientHeight }: Element): number[] =>
  [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));

/** Clears a canvas, gives it the screen's own pixels, and returns a context that measures as the page does. */
export function freshContext(canvas: HTMLCanvasElement): [CanvasRenderingContext2D, number, number] {
  const { clientWidth, clientHeight } = canvas;
  const [width, height] = sizeOf(canvas);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, clientWidth, clientHeight);
  return [context, clientWidth, clientHeight];
}
