export const cssColour = (colour: number) => `#${colour.toString(16).padStart(6, "0")}`;
export const INK = 0x10161f;
