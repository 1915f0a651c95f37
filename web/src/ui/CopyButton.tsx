import { useState } from "preact/hooks";
import { IconButton, type IconName } from "./Icon";

interface Props {
  label: string;
  icon?: IconName;
  /** A function is called at the click. */
  text: string | (() => string);
  copied?: string;
  /** Said if the browser keeps the clipboard from the page. */
  refused?: string;
}

export function CopyButton({
  label,
  icon = "copy",
  text,
  copied = "Copied",
  refused = "The browser does not let this page copy",
}: Props) {
  const [said, setSaid] = useState("");
  const copy = async () => {
    const content = typeof text === "string" ? text : text();
    try {
      await navigator.clipboard.writeText(content);
      setSaid(copied);
    } catch {
      setSaid(refused);
    }
    setTimeout(() => setSaid(""), 2500);
  };
  return (
    <span class="anchor">
      <IconButton icon={icon} label={label} onClick={copy} />
      {said && <output class="panel">{said}</output>}
    </span>
  );
}
