/** What can be carried. Each is an `item` entity of the same name, and its picture is the texture `{NAME`. */
export const ITEMS = {
  torch: 'the torch',
  ruby_key: 'the ruby key',
  jade_key: 'the jade key',
  moon_key: 'the moonstone key',
  oil: 'the lamp oil',
} as const;

export type Item = keyof typeof ITEMS;

export const isItem = (name: unknown): name is Item => typeof name === 'string' && Object.hasOwn(ITEMS, name);
