// The generated types, some under shorter names.
export type { BuilderFrame as Builder, Shapes as StealTower } from "./types";
export * from "./types";
