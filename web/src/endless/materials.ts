import { Color, type Material, MeshBasicMaterial } from "three";
import { CHUNK_SIDE, DETAIL_STEPS } from "./messages";

const LEVEL_COLOURS = [0xe8554e, 0xf29b38, 0xf2dc4b, 0x6fcf6a, 0x3fc5c9, 0x5a86e8, 0xb274e0];

export const levelColour = (step: number) => LEVEL_COLOURS[DETAIL_STEPS.indexOf(step)];

/** Both depend on a vertex's place alone, so neighbouring chunks still meet. */
const HORIZON = `
  vFogDepth = length(mvPosition.xyz);
  float sunk = smoothstep(0.7 * fogFar, fogFar, vFogDepth);
  gl_Position = projectionMatrix * (mvPosition - viewMatrix[1] * sunk * sunk * position.y);`;

const tinted = (colour: number) => `
  vec2 inward = min(vPlace, ${CHUNK_SIDE}.0 - vPlace) / (1.5 * fwidth(vPlace) + 0.15);
  float lightness = dot(diffuseColor.rgb, vec3(0.3, 0.6, 0.1));
  diffuseColor.rgb = vec3(${new Color(colour).toArray().map((part) => part.toFixed(3))}) * (0.3 + lightness);
  diffuseColor.rgb = mix(0.35 * diffuseColor.rgb, diffuseColor.rgb, smoothstep(0.3, 0.7, min(inward.x, inward.y)));`;

/** Variants of the stage's ground. */
export class ChunkMaterials {
  readonly natural: Material;
  readonly wires: Material;
  private readonly levels: Material[];

  constructor(
    ground: Material,
    private readonly horizon: boolean,
  ) {
    const lines = { color: 0x10161f, wireframe: true, transparent: true, opacity: 0.4 };
    this.natural = this.variant(ground, "");
    this.wires = this.variant(new MeshBasicMaterial(lines), "");
    this.levels = LEVEL_COLOURS.map((colour) => this.variant(ground, tinted(colour)));
  }

  ofLevel(step: number): Material {
    return this.levels[DETAIL_STEPS.indexOf(step)];
  }

  private variant(base: Material, surface: string): Material {
    // The offset keeps the wires in front of the faces.
    const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const material = Object.assign(base.clone(), offset);
    material.customProgramCacheKey = () => `chunk ${base.type} ${surface}`;
    material.onBeforeCompile = (shader, renderer) => {
      base.onBeforeCompile(shader, renderer);
      shader.fragmentShader = shader.fragmentShader.replace("#include <alphamap_fragment>", `${surface}\n$&`);
      // Faces are lit by their own slope, so chunks carry no normals. Shadows still want one.
      shader.vertexShader = shader.vertexShader.replace(
        "#include <beginnormal_vertex>",
        "vec3 objectNormal = vec3(0, 1, 0);",
      );
      if (!this.horizon) return;
      const vertex = shader.vertexShader.replace("#include <fog_vertex>", HORIZON);
      shader.vertexShader = `uniform float fogFar;\n${vertex}`;
    };
    return material;
  }
}
