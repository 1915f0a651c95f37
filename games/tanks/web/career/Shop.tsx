import { titled } from "holmgang";
import { Gold } from "./parts";
import type { PageProps, ShopItem } from "./requests";

function Card({ ware: { name, price, owned, figures }, player, busy, ask }: PageProps & { ware: ShopItem }) {
  const chosen = name === player.item;
  const lacking = owned ? 0 : price - player.gold;
  const best = (index: number) => Math.max(...player.shop.map((ware) => ware.figures[index]?.value ?? 0));
  const offer = owned ? "Choose" : lacking > 0 ? `Earn ${lacking.toLocaleString("en")} more` : "Buy";
  return (
    <section class="ware" aria-label={titled(name)} aria-current={chosen}>
      <h3>
        {titled(name)}
        {owned ? <small>Owned</small> : <Gold amount={price} />}
      </h3>
      {figures.map(({ label, value, unit }, index) => (
        <div key={label} class="figure" style={{ "--share": value / best(index) }}>
          <small>{titled(label)}</small>
          <b>{`${value} ${unit}`}</b>
        </div>
      ))}
      <button
        type="button"
        class={chosen || lacking > 0 ? undefined : "primary"}
        aria-pressed={chosen || undefined}
        disabled={lacking > 0}
        onClick={() => busy || ask({ do: "item", name })}
      >
        {chosen ? "Chosen" : offer}
      </button>
    </section>
  );
}

export function Shop(props: PageProps) {
  return (
    <>
      <div class="wares">
        {props.player.shop.map((ware) => (
          <Card key={ware.name} ware={ware} {...props} />
        ))}
      </div>
      <p class="help">You take the chosen tank into each new game. A saved game keeps its own.</p>
    </>
  );
}
