/** Hands the player a file, and asks for one. */

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari asks the player first, and reads the address only then.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Undefined if the player cancels. Browsers allow it only just after a click, a tap or a key. */
export function pickFile(): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove();
      resolve(input.files?.[0]);
    };
    // In the page, or Safari may collect it while the player chooses.
    document.body.appendChild(input).click();
  });
}
