import type { CareerLook } from "../../career/types";
import { address } from "../../routes";
import { drawTank, type Model, stanceOn } from "../../scene/tank/model";
import { teamColour } from "../../viewer/colours";

const MODELS: Model[] = ["light", "medium", "heavy"];

export const showroom: CareerLook = {
  noun: "tank",
  backdrop: { generator: "field", seed: 3, settings: { size: 120, density: 0.7 }, objects: true },
  draw({ sketch, land }, item, position, facing) {
    const model = MODELS.find((name) => name === item) ?? "heavy";
    const stance = stanceOn((x, z) => land.heightAt(x, z), position, facing);
    drawTank(sketch, stance, { model, colour: teamColour("blue"), gunPitch: 7 });
  },
  training: (tank) => address("training", "", { tank }),
};
