/** The title screen, the pause menu and the last page. */
import type { Game, Menu, MenuItem } from 'enfilade';
import { frontPageRow } from '../common/screen.ts';
import { begin, enter, type Night, objective } from './night.ts';
import { playOpening, skipOpening } from './opening.ts';
import { settingsMenu } from './settings.ts';
import { GLOOM, titleView } from './story.ts';

/** A menu that is the whole screen, over a scene that goes on. */
const BARE = { back: false, pause: false, panel: false } as const;

const EPILOGUE =
  'The lamp burned until morning. Far out, a light answered it, and came steadily in past the rocks. ' +
  'Nobody hums in Saltmarsh House now. Your inventory lists one lamp, brass, not to be sold.';

export interface Menus {
  showTitle(): void;
  showEnding(): void;
  pause(): Menu | undefined;
}

/** `extras` are more rows for the title screen and the pause menu. */
export function createMenus(game: Game, night: Night, extras: MenuItem[] = []): Menus {
  const { screen } = night;
  const options = settingsMenu(game, night.settings, night.audio, screen, [
    { label: 'Save files', select: () => screen.open(saveFiles()) },
  ]);
  const settings = { label: 'Settings', select: () => screen.open(options) };

  /** To carry a night to another browser, or out of one that forgets. */
  function saveFiles(): Menu {
    const saved = night.ledger.load();
    async function load(): Promise<void> {
      const progress = await night.ledger.loadFromFile();
      if (progress) begin(game, night, progress);
    }
    return {
      title: 'Save files',
      text: "A file holds the night as it was when you last signed the visitors' book. Loading one replaces that.",
      items: [
        { label: 'Save to a file', disabled: !saved, select: () => saved && night.ledger.saveToFile(saved) },
        { label: 'Load from a file', select: load },
        { label: 'Done', select: screen.close },
      ],
    };
  }

  function standOutside(): void {
    screen.closeAll();
    screen.say('', 0);
    game.player.pose = titleView(0);
    game.flashlight = null;
    game.setOptions({ look: { fog: GLOOM } });
  }

  async function startAfresh(): Promise<void> {
    begin(game, night);
    // In a headset it would be half a minute of standing at the gate.
    if (!game.xr.active) await playOpening(game, night);
    screen.say('Near midnight, and somebody has lit the lamps.', 6);
  }

  function showTitle(): void {
    const saved = night.ledger.load();
    const items = [
      ...(saved ? [{ label: 'Continue', select: () => begin(game, night, saved) }] : []),
      { label: 'New game', select: startAfresh },
      settings,
      ...extras,
      frontPageRow,
    ];
    standOutside();
    enter(night, 'title');
    screen.open({
      ...BARE,
      items,
      bottom: 2,
    });
  }

  function showEnding(): void {
    const { seconds, read, faints } = night.progress;
    const notes = game.pack.entities.filter((entity) => entity.class === 'note');
    const found = notes.filter(({ name }) => read.includes(name)).length;
    const time = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
    const caught = ['never caught', 'caught once', 'caught twice'][faints] ?? `caught ${faints} times`;
    standOutside();
    enter(night, 'over');
    screen.open({
      ...BARE,
      title: 'The end',
      text: EPILOGUE,
      items: [
        { label: `${time} · ${found} of ${notes.length} notes · ${caught}` },
        { label: 'Close the door behind you', select: showTitle },
      ],
      get top() {
        return game.size[1] / 2 - 11;
      },
    });
  }

  const leave: Menu = {
    title: 'Leave the house?',
    text: "Whatever you have done since you signed the visitors' book will be lost.",
    items: [
      { label: 'Stay', select: screen.close },
      { label: 'Leave', select: showTitle },
    ],
  };

  function pause(): Menu | undefined {
    if (night.phase === 'opening') skipOpening();
    if (night.phase === 'opening' || night.phase === 'ending') return undefined;
    return {
      title: 'Paused',
      text: objective(night.progress),
      items: [
        { label: 'Go on', select: screen.close },
        settings,
        ...extras,
        { label: 'Leave the house', select: () => screen.open(leave) },
      ],
    };
  }

  return { showTitle, showEnding, pause };
}
