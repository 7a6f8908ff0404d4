/** The ways that files come in: a drop, and the dialogs for files and for a folder. */
import { type DroppedFiles, droppedFiles, pickedFiles } from './dropped-files.ts';
import { button, element, filePicker } from './element.ts';
import { addModding } from './modding.ts';
import { createOpener } from './opening.ts';
import type { Viewer } from './viewer.ts';

export function addDropping(viewer: Viewer): void {
  const { root, stage, actions, showError } = viewer.page;
  const open: (files: DroppedFiles) => void = createOpener(
    viewer,
    addModding(viewer, (list) => open(pickedFiles(list))),
  );
  // A link made from a dropped level can name the file, but not hold it.
  const linked = root.classList.contains('whole') && new URLSearchParams(location.search).get('dropped');

  const [pickFiles, pickFolder] = [false, true].map((webkitdirectory) => {
    const input = filePicker(webkitdirectory, (list) => open(pickedFiles(list)));
    root.append(input);
    return () => input.click();
  });
  actions.prepend(
    button('Open…', pickFiles, 'Open a pack, or a level with its files. Or drop them, or a folder'),
  );
  stage.append(
    element(
      'div',
      { className: 'card welcome' },
      element('h2', {}, linked ? `Drop ${linked} here` : 'Drop a level or a pack here'),
      element('p', { hidden: !linked }, 'This link is to a view of that file, which the page does not have.'),
      element('p', {}, 'A .roompack, or a .glb, .gltf, .map or .obj with its textures, its folder or a zip.'),
      element('p', {}, 'Levels are baked in this page. Nothing is uploaded.'),
      element('div', {}, button('Choose files', pickFiles), button('Choose a folder', pickFolder)),
    ),
  );

  const target = root.classList.contains('whole') ? document.documentElement : root;
  target.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    root.classList.add('dropping');
  });
  target.addEventListener('dragleave', () => root.classList.remove('dropping'));
  target.addEventListener('drop', (event) => {
    root.classList.remove('dropping');
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(open, showError);
  });
}
