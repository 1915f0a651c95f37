// Lambert materials with this app's additions: water, facets, a sector of sight and alpha for each copy.
import { GreaterDepth, type Material, MeshBasicMaterial, MeshLambertMaterial, Vector3, Vector4 } from "three";
import { type Point, radians } from "../maths";

export interface Sight {
  from: Point;
  facing: number;
  range: number;
  /** Degrees. */
  angle: number;
  /** How far the rest of the world is dimmed, from 0 to 1. */
  shade: number;
}

interface Additions {
  vertexHead?: string;
  vertex?: string;
  fragmentHead?: string;
  /** Changes `diffuseColor`, before lighting. */
  surface?: string;
}

const PLACE = `
  vec4 placed = vec4(transformed, 1.0);
  #ifdef USE_INSTANCING
    placed = instanceMatrix * placed;
  #endif
  vPlace = placed.xz;`;

const sector = (outline: boolean) => `
  if (sight.z > 0.0) {
    vec2 offset = vPlace - sight.xy;
    float reach = length(offset);
    float aside = acos(clamp(dot(offset, gaze.xy) / max(reach, 0.001), -1.0, 1.0)) - sight.w;
    float outside = max(reach - sight.z, sin(clamp(aside, -1.57, 1.57)) * reach);
    float blur = 0.03 + 0.0015 * length(vViewPosition);
    vec3 dusk = dot(outgoingLight, vec3(0.3, 0.6, 0.1)) * vec3(0.26, 0.32, 0.46);
    outgoingLight = mix(outgoingLight, dusk, gaze.z * smoothstep(-blur, blur, outside));
    float edge = ${Number(outline)}.0 * (1.0 - smoothstep(0.0, 1.5 * blur, abs(outside)));
    outgoingLight += edge * vec3(0.3, 0.27, 0.16);
  }`;

const GROUND: Additions = {
  vertexHead: "attribute vec4 water; varying vec4 vWater;",
  vertex: "vWater = water;",
  fragmentHead: `
    varying vec4 vWater;
    float facet(vec2 place) {
      vec2 cell = mod(floor(place), 256.0) + 0.37 * step(fract(place.x), fract(place.y));
      return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 437.585);
    }`,
  surface: `
    float nearness = 1.0 - smoothstep(30.0, 220.0, length(vViewPosition));
    float grain = facet(vPlace / 2.0);
    vec3 ground = diffuseColor.rgb * (1.0 + 0.05 * (grain - 0.5) * nearness);
    float ripple = sin(seconds * 1.3 + 6.283 * grain);
    vec3 wet = vWater.rgb * (1.0 + 0.03 * ripple * nearness);
    float foam = 1.0 - smoothstep(0.54, 0.6, vWater.a + 0.02 * sin(seconds * 1.7 + vPlace.x + vPlace.y));
    wet = mix(wet, vec3(0.93, 0.98, 1.0), 0.45 * foam);
    diffuseColor.rgb = pow(mix(ground, wet, smoothstep(0.47, 0.5, vWater.a)), vec3(2.2));`,
};

/** Objects mostly stand in each other's shade, where their own colours would be murky. */
const BRIGHTER = "diffuseColor.rgb = pow(diffuseColor.rgb, vec3(0.86));";

const ALPHA: Additions = {
  vertexHead: "attribute float alpha; varying float vAlpha;",
  vertex: "vAlpha = alpha;",
  fragmentHead: "varying float vAlpha;",
  surface: "diffuseColor.a *= vAlpha;",
};

const SEE_THROUGH = { transparent: true, depthWrite: false };

export class Materials {
  private readonly uniforms = {
    seconds: { value: 0 },
    sight: { value: new Vector4() },
    gaze: { value: new Vector3() },
  };

  /** Takes sRGB vertex colours, and the attribute `water`: its colour and how wet the vertex is. */
  readonly ground = this.make("ground", GROUND, sector(true), { vertexColors: true });
  readonly scenery = this.make("scenery", { surface: BRIGHTER }, sector(false));
  readonly fadedScenery = this.make(
    "faded",
    { ...ALPHA, surface: ALPHA.surface + BRIGHTER },
    sector(false),
    SEE_THROUGH,
  );
  /** For players and their things, which are never dimmed. */
  readonly solid = this.make("solid", {}, "outgoingLight += 0.15 * diffuseColor.rgb;");
  readonly translucent = this.make("translucent", ALPHA, "", SEE_THROUGH);
  readonly glowing = this.make("glowing", ALPHA, "outgoingLight = diffuseColor.rgb;", SEE_THROUGH);
  /** Shows only where something nearer has been drawn. */
  readonly silhouette = new MeshBasicMaterial({ depthFunc: GreaterDepth, depthWrite: false, fog: false });

  set seconds(seconds: number) {
    this.uniforms.seconds.value = seconds;
  }

  set sight(sight: Sight | undefined) {
    this.uniforms.sight.value.z = 0;
    if (!sight) return;
    const half = sight.angle >= 360 ? 2 * Math.PI : radians(sight.angle / 2);
    const facing = radians(sight.facing);
    this.uniforms.sight.value.set(sight.from.x, sight.from.z, sight.range, half);
    this.uniforms.gaze.value.set(Math.cos(facing), Math.sin(facing), sight.shade);
  }

  private make(name: string, additions: Additions, afterLighting: string, options = {}): Material {
    const { vertexHead = "", vertex = "", fragmentHead = "", surface = "" } = additions;
    const material = new MeshLambertMaterial({ flatShading: true, ...options });
    material.customProgramCacheKey = () => name;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec2 vPlace; ${vertexHead}\n${shader.vertexShader}`.replace(
        "#include <fog_vertex>",
        `$&\n${PLACE}\n${vertex}`,
      );
      const head = "varying vec2 vPlace; uniform float seconds; uniform vec4 sight; uniform vec3 gaze;";
      shader.fragmentShader = `${head}${fragmentHead}\n${shader.fragmentShader}`
        .replace("#include <color_fragment>", `$&\n${surface}`)
        .replace("#include <opaque_fragment>", `${afterLighting}\n$&`);
    };
    return material;
  }
}
