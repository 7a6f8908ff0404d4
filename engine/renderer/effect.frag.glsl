// The start of every full-screen effect. A game's own code follows, and defines `effect`.

// The picture so far. Its top left is (0, 0), as is that of what the effect draws.
uniform highp sampler2D uPicture;
// In pixels: the picture that it reads, the one that it draws, and the game's own.
uniform vec2 uPictureSize;
uniform vec2 uOutputSize;
uniform vec2 uGameSize;
// Seconds of game time.
uniform float uTime;
in vec2 vUv;
out vec4 enfiladeColor;

vec3 picture(vec2 uv) {
  return texture(uPicture, vec2(uv.x, 1.0 - uv.y)).rgb;
}

vec3 effect(vec2 uv);

void main() {
  enfiladeColor = vec4(effect(vUv), 1.0);
}
