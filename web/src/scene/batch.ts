import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Object3D,
} from "three";

const linear = new Color();

/** Any number of copies of one shape in one draw call. Fill it anew for each frame, then `flush`. */
export class Batch {
  private mesh: InstancedMesh;
  private count = 0;

  constructor(
    private readonly parent: Object3D,
    private readonly shape: BufferGeometry,
    private readonly material: Material,
    private readonly castsShadow = true,
    private readonly renderOrder = 0,
  ) {
    this.mesh = this.allocate(64);
  }

  /** `matrix` has sixteen numbers, column by column. `colour` is 0xRRGGBB. */
  add(matrix: ArrayLike<number>, colour: number, alpha = 1): void {
    if (this.count === this.mesh.instanceMatrix.count) this.grow();
    this.mesh.instanceMatrix.array.set(matrix, 16 * this.count);
    this.mesh.setColorAt(this.count, linear.setHex(colour));
    this.mesh.geometry.attributes.alpha.setX(this.count++, alpha);
  }

  flush(): void {
    this.mesh.count = this.count;
    this.mesh.visible = this.count > 0;
    if (this.count > 0) for (const attribute of attributesOf(this.mesh)) attribute.needsUpdate = true;
    this.count = 0;
  }

  private allocate(capacity: number): InstancedMesh {
    const floats = (size: number) => new InstancedBufferAttribute(new Float32Array(capacity * size), size);
    const mesh = new InstancedMesh(
      this.shape.clone().setAttribute("alpha", floats(1)),
      this.material,
      capacity,
    );
    mesh.instanceColor = floats(3);
    for (const attribute of attributesOf(mesh)) attribute.setUsage(DynamicDrawUsage);
    mesh.castShadow = this.castsShadow;
    mesh.receiveShadow = !this.material.transparent;
    mesh.renderOrder = this.renderOrder;
    mesh.frustumCulled = false;
    mesh.visible = false;
    this.parent.add(mesh);
    return mesh;
  }

  private grow(): void {
    const old = this.mesh;
    this.mesh = this.allocate(4 * this.count);
    const copies = attributesOf(this.mesh);
    for (const [index, attribute] of attributesOf(old).entries()) copies[index].array.set(attribute.array);
    old.removeFromParent();
    old.geometry.dispose();
    old.dispose();
  }
}

function attributesOf(mesh: InstancedMesh): InstancedBufferAttribute[] {
  return [
    mesh.instanceMatrix,
    mesh.instanceColor,
    mesh.geometry.attributes.alpha,
  ] as InstancedBufferAttribute[];
}
