/** Optional parts of a game, most of them for `use: [...]`. What a game does not import, it does not ship. */

export { animate } from './animation/animate.ts';
export { attach, type BonePlace, findBone } from './animation/bones.ts';
export { type FigureHit, overlapFigures, raycastFigures } from './animation/hits.ts';
export { hideMeshes, showMeshes } from './animation/meshes.ts';
export type { AnimationLayer, Animator, ClipPlayer } from './animation/types.ts';
export { type ThirdPersonSettings, thirdPerson } from './cameras.ts';
export { type Cutscene, type CutsceneSettings, playCutscene } from './cutscenes/play.ts';
export { type Dialogue, type DialogueSettings, dialogue } from './dialogue/dialogue.ts';
export { addBlobShadow, type BlobShadow, type BlobShadowSettings } from './effects/blob-shadow.ts';
export { addDecals, type DecalSettings, type Decals } from './effects/decals.ts';
export { type FadeSettings, fadeIn, fadeOut, flash } from './effects/fade.ts';
export { addCrt, addVhs, type CrtSettings, type VhsSettings } from './effects/filters.ts';
export { addFootsteps, type FootstepSettings } from './effects/footsteps.ts';
export { toggleFullscreen } from './effects/fullscreen.ts';
export { type ItemSettings, type ShownItem, showItem } from './effects/item.ts';
export { addMonitor, type Monitor, type MonitorSettings } from './effects/monitor.ts';
export {
  addParticles,
  type ParticleSettings,
  type ParticleStream,
  type Particles,
} from './effects/particles.ts';
export { type ShakeSettings, shake } from './effects/shake.ts';
export { addWeapon, type Weapon, type WeaponSettings } from './effects/weapon.ts';
export { type Behavior, type BoundEntity, entityClass } from './entities.ts';
export { type FixedCameraSettings, fixedCameras } from './fixed-cameras.ts';
export { lifts } from './lifts.ts';
export { type InstalledMod, type Mods, mods } from './mods/mods.ts';
export type { ModSettings } from './mods/settings.ts';
export { type Chase, type ChaseSettings, chase } from './paths/chase.ts';
export { findPath, type PathSettings } from './paths/search.ts';
export { quakeEntities } from './quake/index.ts';
export type { QuakeSettings } from './quake/wiring.ts';
export { removeCharacter } from './remove-character.ts';
export type { SaveSettings } from './saves/format.ts';
export { type Place, rememberPlace, restorePlace } from './saves/place.ts';
export { type Saves, saves } from './saves/saves.ts';
export { type WorldMemory, type WorldState, worldMemory } from './saves/world-memory.ts';
export { canSee, type SightSettings } from './sight.ts';
export { type Sky, setSky } from './sky.ts';
export { findSoundPath, type SoundPath } from './sound/route.ts';
export { type Sound, sound } from './sound/sound.ts';
export type { Voice, VoiceSettings } from './sound/voice.ts';
export { addSprite, type Sprite, type SpriteThing } from './sprites.ts';
export { triggers } from './triggers.ts';
export type { FontSettings } from './ui/font.ts';
export type { Menu, MenuItem } from './ui/menu.ts';
export type { MenuColors } from './ui/menu-view.ts';
export type { Painter, TextStyle } from './ui/painter.ts';
export { type Ui, type UiSettings, ui } from './ui/ui.ts';
