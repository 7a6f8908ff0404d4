/** Optional parts of a game, each for `use: [...]`. What a game does not import, it does not ship. */
export {};
