/** The title screen, the pause menu and the last page. */
import type { Game, Menu, MenuItem, Pose } from 'enfilade';
import { begin, enter, type Night, objective } from './night.ts';
import { settingsMenu } from './settings.ts';
import { GLOOM } from './story.ts';

const TITLE_VIEW: Pose = [-0.6, 1.5, 23.4, -2, 17];

const EPILOGUE =
  'The lamp burned until morning. Far out, a light answered it, and came steadily in past the rocks. ' +
  'Nobody hums in Saltmarsh House now. Your inventory lists one lamp, brass, not to be sold.';

export interface Menus {
  showTitle(): void;
  showEnding(): void;
  pause(): Menu | undefined;
}

/** `extras` are more rows for the title screen. */
export function createMenus(game: Game, night: Night, extras: MenuItem[] = []): Menus {
  const { screen } = night;
  const options = settingsMenu(game, night.settings, night.audio, screen);
  const settings = { label: 'Settings', select: () => screen.open(options) };

  function standOutside(): void {
    screen.closeAll();
    game.player.pose = TITLE_VIEW;
    game.flashlight = null;
    game.setOptions({ look: { fog: GLOOM } });
  }

  function showTitle(): void {
    const saved = night.ledger.load();
    standOutside();
    enter(night, 'title');
    screen.open({
      back: false,
      pause: false,
      panel: false,
      get top() {
        return game.size[1] - 86;
      },
      items: [
        ...(saved ? [{ label: 'Continue', select: () => begin(game, night, saved) }] : []),
        { label: 'New game', select: () => begin(game, night) },
        settings,
        ...extras,
      ],
    });
  }

  function showEnding(): void {
    const { seconds, read, faints } = night.progress;
    const notes = game.pack.entities.filter((entity) => entity.class === 'note');
    const time = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
    standOutside();
    game.setOptions({ look: { fog: { color: '#f0c8a0', near: 2, far: 40 } } });
    enter(night, 'over');
    screen.open({
      title: 'The end',
      text: EPILOGUE,
      back: false,
      pause: false,
      items: [
        { label: 'Time in the house', detail: time },
        {
          label: 'Notes read',
          detail: `${notes.filter(({ name }) => read.includes(name)).length} of ${notes.length}`,
        },
        { label: 'Times she caught you', detail: String(faints) },
        { label: 'Close the door behind you', select: showTitle },
      ],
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
    if (night.phase === 'ending') return undefined;
    return {
      title: 'Paused',
      text: objective(night.progress),
      items: [
        { label: 'Go on', select: screen.close },
        settings,
        { label: 'Leave the house', select: () => screen.open(leave) },
      ],
    };
  }

  return { showTitle, showEnding, pause };
}
