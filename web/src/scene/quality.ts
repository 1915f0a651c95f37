import { recall, remember } from "../storage";

/** `density` caps the pixel ratio, `shadows` is the shadow map's side, and `range` is metres of view. */
const LEVELS = [
  { name: "high", density: 2, shadows: 4096, range: 520 },
  { name: "medium", density: 1, shadows: 2048, range: 400 },
  { name: "low", density: 1, shadows: 0, range: 220 },
  { name: "lowest", density: 0.6, shadows: 0, range: 130 },
];

export const QUALITY_CHOICES = ["auto", ...LEVELS.map(({ name }) => name)];

const SLOW_FRAME = 1 / 24;
const SECONDS_TO_JUDGE = 1.5;
const FEWEST_FRAMES_TO_JUDGE = 4;

export type Renderer = "none" | "software" | "hardware";
let probed: Renderer | undefined;

export function rendererKind(): Renderer {
  if (probed) return probed;
  const gl = document.createElement("canvas").getContext("webgl2");
  const details = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl?.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  probed = !gl ? "none" : /swiftshader|llvmpipe|software|basic render/i.test(name) ? "software" : "hardware";
  return probed;
}

/** The level of detail: the user's choice, or one that drops while frames are slow. */
export class Quality {
  private chosen = recall("quality") ?? "auto";
  private automatic = rendererKind() === "software" ? 2 : 0;
  private frames: number[] = [];

  get choice(): string {
    return this.chosen;
  }

  set choice(choice: string) {
    this.chosen = choice;
    remember("quality", choice);
  }

  get level() {
    return LEVELS.find(({ name }) => name === this.chosen) ?? LEVELS[this.automatic];
  }

  /** Takes the seconds between two frames drawn in a row. The median decides, so one stall is ignored. */
  measure(seconds: number): void {
    if (this.chosen !== "auto") return;
    this.frames.push(seconds);
    const total = this.frames.reduce((sum, frame) => sum + frame, 0);
    if (total < SECONDS_TO_JUDGE || this.frames.length < FEWEST_FRAMES_TO_JUDGE) return;
    const median = this.frames.sort((a, b) => a - b)[this.frames.length >> 1];
    if (median > SLOW_FRAME) this.automatic = Math.min(this.automatic + 1, LEVELS.length - 1);
    this.frames = [];
  }
}
