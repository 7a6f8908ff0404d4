/** Mr Tapley keeps to his fire in the lodge. He turns to whoever comes in, and knows what they should do next. */
import { animate, type Dialogue, dialogue, entityClass, type Light, type Plugin } from 'enfilade';
import { hasFound, type Night, objective } from './night.ts';

/** Radians. He faces the lodge's door until the player is within `NOTICES` meters. */
const TO_THE_DOOR = Math.PI * 0.57;
const NOTICES = 4;
/** Seconds between the murmurs that stand for his voice. */
const SYLLABLE = 0.11;

const TOPICS = {
  next: 'Where should I look next?',
  widow: 'Who is that humming?',
  himself: 'I thought the servants had all given notice.',
  farewell: 'Good night, Mr Tapley.',
};

function greeting({ progress }: Night): string {
  if (hasFound(progress, 'oil')) return 'Is that lamp oil I smell? Then do not keep her waiting.';
  if (progress.faints > 0) return 'Warmer now? I have carried in heavier than you.';
  return 'Yes? Stand nearer the fire, do.';
}

async function converse(tapley: Dialogue, night: Night): Promise<void> {
  let prompt = greeting(night);
  if (!night.progress.met) {
    await tapley.say(
      'You will be the clerk from Pell & Pell. Tapley, porter. Forty-one years at this door.\n\n' +
        'Sign the book whenever you pass. It is a comfort to know how far a person got.',
    );
    night.progress.met = true;
    prompt = 'Now, was there something?';
  }
  for (;;) {
    const topic = await tapley.ask(prompt, Object.values(TOPICS));
    if (topic === TOPICS.farewell)
      return tapley.say('It is that kind of night, at any rate. Mind the stairs.');
    if (topic === TOPICS.next) await tapley.say(`If it were me? ${objective(night.progress)}`);
    else if (topic === TOPICS.widow)
      await tapley.say(
        'The young mistress. She kept a lamp in the chapel for her husband’s ship, until his lordship had it put ' +
          'out. She means no harm. She only goes to any light she sees, in case it is hers.',
      );
    else
      await tapley.say(
        'So I did, with the rest. That would be eleven years ago, the winter I took my chill.\n\n' +
          'Nobody has come to relieve me.',
      );
    prompt = 'Anything else?';
  }
}

export function porter(night: Night): Plugin {
  return entityClass('porter', {}, ({ position }, game) => {
    const thing = game.addThing('porter', { position, solid: true });
    const animator = animate(game, thing);
    const lantern: Light = { position: [...position], color: [0.5, 0.34, 0.15], range: 2.4 };
    game.lights.push(lantern);
    let [yaw, silence] = [TO_THE_DOOR, Infinity];

    const tapley = dialogue(night.screen, {
      speaker: 'Mr Tapley',
      portrait: 'porter_face',
      // The widow never comes in here, so the fire may go on burning.
      pause: false,
      typed() {
        if (silence < SYLLABLE) return;
        silence = 0;
        night.audio.play('murmur', { volume: 0.22, rate: 0.9 + Math.random() * 0.3 });
      },
    });
    thing.use = () => {
      night.screen.say('', 0);
      void converse(tapley, night);
    };

    return {
      step(seconds) {
        silence += seconds;
        animator.play(silence < 0.6 ? 'talk' : 'stand', { blend: 0.4 });
        const [x, , z] = game.player.position.map((part, axis) => position[axis] - part);
        const goal = Math.hypot(x, z) < NOTICES ? Math.atan2(x, z) : TO_THE_DOOR;
        yaw += Math.sin(goal - yaw) * seconds * 2.5;
        thing.rotation[1] = Math.sin(yaw / 2);
        thing.rotation[3] = Math.cos(yaw / 2);
        // A little ahead of the lantern itself, so that it lights his face.
        lantern.position[0] = position[0] - Math.sin(yaw + 0.4) * 0.8;
        lantern.position[1] = position[1] + 1.35;
        lantern.position[2] = position[2] - Math.cos(yaw + 0.4) * 0.8;
      },
      destroy() {
        thing.remove();
        game.lights.splice(game.lights.indexOf(lantern), 1);
      },
    };
  });
}
