import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Frustum,
  Group,
  Line3,
  Matrix4,
  Sphere,
  Vector3,
} from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { clamp, distance, mix, type Vec3 } from "../maths";
import { floatsOf } from "../stream/decode";
import type { SceneData } from "../stream/types";
import { Batch } from "./batch";
import type { Materials } from "./materials";

const FLOATS_IN_A_PART = 15;
/** How far outside the view an object may still cast its shadow into it. */
const SHADOW_REACH = 10;
/** Of a tree beside the player. Those nearer the camera are fainter still, or their veils would add up. */
const FAINTEST = 0.26;

export interface Part {
  object: number;
  shape: number;
  colour: number;
  matrix: Float32Array;
  bounds: Sphere;
  /** When it came into the stream. */
  tick: number;
}

/** Trees that hide this ball from the camera turn translucent. */
export interface Opening {
  at: Vec3;
  radius: number;
}

const nearest = new Vector3();

/** How solid a crown or trunk may be. `line` runs from the camera to an opening of the radius `clearance`. */
function alphaOf(name: string, { center, radius }: Sphere, line: Line3, clearance: number): number {
  // A low bush hides little from above. A trunk counts only when it is squarely in the way.
  if (name === "crown" && center.y < line.end.y + 0.3) return 1;
  const along = line.closestPointToPointParameter(center, true);
  line.at(along, nearest);
  if (name === "trunk" && (along === 1 || distance(nearest, center) > 0.8)) return 1;
  const gap = nearest.distanceTo(center) - 0.6 * radius - clearance;
  return mix(FAINTEST * along ** 2, 1, clamp(gap / 0.5));
}

/** The map's trees, bushes, logs and walls: a draw call for each shape. */
export class Objects {
  readonly group = new Group();
  readonly parts: Part[] = [];
  private readonly shapes: { name: string; bounds: Sphere; solid: Batch; faded?: Batch }[];

  constructor(scene: SceneData, materials: Materials) {
    this.shapes = scene.shapes.map(({ name, triangles }) => {
      const corners = new BufferAttribute(floatsOf(triangles), 3);
      const geometry = mergeVertices(new BufferGeometry().setAttribute("position", corners));
      geometry.computeVertexNormals();
      geometry.computeBoundingSphere();
      return {
        name,
        bounds: geometry.boundingSphere ?? new Sphere(),
        solid: new Batch(this.group, geometry, materials.scenery),
        faded:
          name === "crown" || name === "trunk"
            ? new Batch(this.group, geometry, materials.fadedScenery)
            : undefined,
      };
    });
    this.add(floatsOf(scene.parts ?? ""));
  }

  add(values: Float32Array, tick = 0): void {
    const transform = new Matrix4();
    for (let first = 0; first < values.length; first += FLOATS_IN_A_PART) {
      const [object, shape, colour] = values.subarray(first, first + 3);
      const matrix = new Float32Array(16).fill(1, 15);
      for (let column = 0; column < 4; column++) {
        matrix.set(values.subarray(first + 3 + 3 * column, first + 6 + 3 * column), 4 * column);
      }
      const bounds = this.shapes[shape].bounds.clone().applyMatrix4(transform.fromArray(matrix));
      this.parts.push({ object, shape, colour, matrix, bounds, tick });
    }
  }

  kindOf(part: Part): string {
    return this.shapes[part.shape].name;
  }

  /** Chooses what the next frame draws. */
  arrange(camera: Camera, openings: Opening[], shown?: (part: Part) => boolean): void {
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    for (const plane of frustum.planes) plane.constant += SHADOW_REACH;
    const lines = openings.map(({ at }) => new Line3(camera.position, new Vector3().copy(at)));
    const drawn = this.parts.filter(
      (part) => frustum.intersectsSphere(part.bounds) && (shown?.(part) ?? true),
    );

    // A tree fades as a whole, as far as any of its parts must.
    const alphas = new Map<number, number>();
    for (const part of drawn) {
      const { name, faded } = this.shapes[part.shape];
      for (let index = 0; faded && index < lines.length; index++) {
        const alpha = alphaOf(name, part.bounds, lines[index], openings[index].radius);
        if (alpha < (alphas.get(part.object) ?? 1)) alphas.set(part.object, alpha);
      }
    }
    for (const { object, shape, matrix, colour } of drawn) {
      const { solid, faded } = this.shapes[shape];
      const alpha = alphas.get(object) ?? 1;
      (faded && alpha < 1 ? faded : solid).add(matrix, colour, alpha);
    }
    for (const { solid, faded } of this.shapes) {
      solid.flush();
      faded?.flush();
    }
  }
}
