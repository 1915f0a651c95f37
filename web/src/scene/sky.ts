import {
  BackSide,
  BufferAttribute,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type PerspectiveCamera,
  type Scene,
  SphereGeometry,
  Vector3,
} from "three";
import { clamp, type Vec3 } from "../maths";

const HORIZON = new Color(0xcfe5f0);
const ZENITH = new Color(0x4f97d8);
const TO_SUN = new Vector3(-0.55, 0.72, 0.42).normalize();
const SUN_TO_WORLD = new Matrix4().lookAt(TO_SUN, new Vector3(), new Vector3(0, 1, 0));
const WORLD_TO_SUN = SUN_TO_WORLD.clone().invert();

function buildDome(): Mesh {
  const geometry = new SphereGeometry(1, 16, 40);
  const { position } = geometry.attributes;
  const colours = new BufferAttribute(new Float32Array(3 * position.count), 3);
  for (let index = 0; index < position.count; index++) {
    const { r, g, b } = HORIZON.clone().lerp(ZENITH, clamp(position.getY(index) * 2.2) ** 0.7);
    colours.setXYZ(index, r, g, b);
  }
  const material = new MeshBasicMaterial({
    vertexColors: true,
    side: BackSide,
    fog: false,
    depthWrite: false,
  });
  const dome = new Mesh(geometry.setAttribute("color", colours), material);
  // Drawn after the land, so that hidden pixels cost nothing.
  dome.renderOrder = 1;
  return dome;
}

/** The sky, the haze that joins it to the ground, and the sun with its shadows. */
export class Sky {
  private readonly dome = buildDome();
  private readonly sun = new DirectionalLight(0xfff1d8, 2.0);
  private readonly fog = new Fog(HORIZON);

  constructor(scene: Scene) {
    scene.add(this.dome, this.sun, this.sun.target, new HemisphereLight(0xe0ecff, 0xd8d2b0, 1.85));
    scene.fog = this.fog;
    scene.background = HORIZON;
    this.sun.shadow.intensity = 0.72;
    this.sun.shadow.radius = 1.5;
  }

  /** The side of the shadow map in pixels, or 0 for no shadows. */
  set shadows(side: number) {
    const { shadow } = this.sun;
    this.sun.castShadow = side > 0;
    if (side === 0 || (side === shadow.mapSize.x && shadow.map)) return;
    shadow.mapSize.set(side, side);
    shadow.map?.dispose();
    shadow.map = null;
  }

  /** Fits all three to a camera that looks at `focus`, and sees about `range` metres beyond it. */
  follow(camera: PerspectiveCamera, focus: Vec3, range: number): void {
    const away = camera.position.distanceTo(focus);
    this.fog.near = 1.1 * away + 0.15 * range;
    this.fog.far = 3 * away + range;
    camera.near = clamp(away * 0.04, 0.15, 30);
    camera.far = 1.1 * this.fog.far;
    camera.updateProjectionMatrix();
    this.dome.position.copy(camera.position);
    this.dome.scale.setScalar(0.98 * camera.far);

    // The shadows' square grows and moves in steps, or their edges would crawl.
    const reach = 1.4 ** Math.ceil(Math.log(45 + 0.6 * away) / Math.log(1.4));
    const { shadow, target, position } = this.sun;
    const texel = (2 * reach) / shadow.mapSize.x;
    camera.getWorldDirection(target.position).setY(0).multiplyScalar(25).add(focus);
    target.position.applyMatrix4(WORLD_TO_SUN).divideScalar(texel).round();
    target.position.multiplyScalar(texel).applyMatrix4(SUN_TO_WORLD);
    position.copy(target.position).addScaledVector(TO_SUN, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = texel;
  }
}
