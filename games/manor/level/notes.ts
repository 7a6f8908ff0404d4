/** What is left lying about the house. The text goes into the map, so a mod's wing can have notes too. */
export const notes = {
  instructions: [
    'From Pell & Pell, solicitors',
    'You are to list the contents of Saltmarsh House by morning. The servants have all given notice. Take the torch, and sign the book in the lodge as you go: it is the one room they were never afraid of.',
  ],
  porter: [
    "The porter's advice",
    'You hear her before you see her: that tune. She follows a light, so put yours out and keep away, or run. She never comes in here. If she touches you it is only cold, and you wake by this fire.',
  ],
  lord: [
    'Pinned to the newel',
    'My daughter-in-law kept a lamp in the chapel, at the top of this stair, for a ship that sank eleven years ago. I have had it put out and the door locked. Let that be an end of it.',
  ],
  cook: [
    "Cook's list",
    'Candles, more candles. Tell Mr Dunn I will NOT go down for the wine again. His lordship threw the ruby key in the cistern, past the cellar, and something has been looking for it ever since.',
  ],
  butler: [
    'The cellar book',
    'Port, 41 bottles. Claret, 12. She stood by the cistern again tonight. She cannot lift the key, poor lady. It opens the drawing room, across the hall, where they told her the news.',
  ],
  doctor: [
    "Dr Ames's opinion",
    'She died the week the lamp went out, of nothing I can name. At the last she sat among her ferns, turning the jade key of her own rooms over and over. It is by the fountain still.',
  ],
  confession: [
    'Unsent',
    'The harbour master writes that a ship was seen off the point on the night I put out the lamp, standing in close, as if she were looking for something. I have told no one. God forgive me.',
  ],
  song: [
    'A song, in pencil',
    'Burn low, burn late, the tide is turning. The rocks are black, the night is long. But while there is one window burning, my love will never steer it wrong.',
  ],
  diary: [
    'Her diary',
    'They have taken the oil to the lumber room, at the end of the gallery. But I have a second key to the chapel, with a moonstone in it. I hid it where no one goes now, beside the cradle.',
  ],
  passage: [
    "In a housemaid's hand",
    'I walked this passage for an hour and it never ended. Then my candle went out, and there was the end of it. She does not want a light brought down here.',
  ],
  captain: [
    'His last letter',
    'We are bound home on the spring tide. Do not sit up for me, but leave the lamp in the chapel window, and I shall know the point from the rocks.',
  ],
  guest: [
    'A guest, leaving',
    'Thank you for a most restful stay. We remember an engagement in town. Pray do not trouble about our luggage.',
  ],
} satisfies Record<string, [title: string, text: string]>;
