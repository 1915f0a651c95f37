type Maybe = number | null | undefined;

const dash = "–";

function written(value: Maybe, options: Intl.NumberFormatOptions): string {
  if (value == null || !Number.isFinite(value)) return dash;
  // One mean, summed in two orders, must not round two ways.
  const text = Number(value.toPrecision(14)).toLocaleString("en", options);
  return /[1-9]/.test(text) ? text.replace("-", "−") : text.replace(/^[-+]/, "");
}

// Each gives a dash for what is unknown, a true minus sign, and no sign on a zero.

export const fixed = (value: Maybe, decimals = 0) =>
  written(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const signed = (value: Maybe) => written(value, { maximumFractionDigits: 0, signDisplay: "always" });

export const significant = (value: Maybe, digits = 3) => written(value, { maximumSignificantDigits: digits });

export const percentage = (share: Maybe, decimals = 0) =>
  written(share, { style: "percent", minimumFractionDigits: decimals, maximumFractionDigits: decimals });
