/** The settings of `mods`. */
export interface ModSettings {
  /** Names the game for ever, as for `saves`. */
  id: string;
  /** False leaves out the button in the corner, for a game that calls `open` from a menu of its own. */
  button?: boolean;
  /** The address of the viewer. The screen links to it as "Make a mod", with the game's packs open in it. */
  editor?: string;
  /** The address of a page that offers mods for this game. The screen links to it as "Find mods". */
  catalog?: string;
}
