import { Group, InstancedMesh, Mesh, type Object3D } from "three";
import type { SceneData } from "../stream/types";
import { Decals } from "./decals";
import { Land } from "./land";
import type { Materials } from "./materials";
import { Objects } from "./objects";
import { buildSurroundings } from "./surroundings";
import { buildTerrain } from "./terrain";

function release(root: Object3D): void {
  root.removeFromParent();
  root.traverse((child) => {
    if (child instanceof Mesh) child.geometry.dispose();
    if (child instanceof InstancedMesh) child.dispose();
  });
}

/** A map in 3D, with the means to draw on it. */
export class World {
  readonly group = new Group();
  readonly land: Land;
  readonly objects: Objects;
  readonly decals: Decals;
  private terrain: Group;

  constructor(
    scene: SceneData,
    private readonly materials: Materials,
  ) {
    this.land = new Land(scene);
    this.objects = new Objects(scene, materials);
    this.decals = new Decals(this.land);
    this.terrain = buildTerrain(this.land, materials.ground);
    this.group.add(
      this.terrain,
      buildSurroundings(this.land, materials),
      this.objects.group,
      this.decals.mesh,
    );
  }

  /** Colours the cells with three bytes each, or as they are by nature. */
  paint(colours?: Uint8Array): void {
    release(this.terrain);
    this.terrain = buildTerrain(this.land, this.materials.ground, colours);
    this.group.add(this.terrain);
  }

  dispose(): void {
    release(this.group);
    this.decals.mesh.material.dispose();
  }
}
