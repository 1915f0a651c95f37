import { Fields } from "../../ui/Fields";
import { useRedraw } from "../../ui/hooks";
import type { Order } from "./order";
import type { PlainPilot } from "./pilot";

interface Props {
  pilot: PlainPilot;
  /** Sends what waits, if the turn has room. */
  act(): void;
}

function Entry({ order, pilot, act }: Props & { order: Order }) {
  const { declared, title, fields, key, open, answer } = order;
  const change = (to: Partial<Order>) => {
    Object.assign(order, to);
    pilot.onChange();
  };
  const give = (event: Event) => {
    event.preventDefault();
    const given = pilot.give(order);
    if (!given) return change({ answer: "Fill in the required fields" });
    change({ answer: undefined });
    act();
    // A field that kept the focus would take the keys from the match.
    if (fields.length > 0) (document.activeElement as HTMLElement).blur();
  };
  const toggle = () => {
    if (!open) order.show();
    change({ open: !open });
  };
  const lastOfItsAction = pilot.orders[pilot.orders.indexOf(order) + 1]?.declared !== declared;
  const direct = order === pilot.clicked ? "Click" : order === pilot.steered && "W A S D";
  const pointed =
    order.place !== undefined ? "aims at the cursor" : order.bearing && "aims towards the cursor";
  return (
    <div>
      <button
        type="button"
        aria-expanded={fields.length > 0 ? open : undefined}
        onClick={fields.length > 0 ? toggle : give}
      >
        {key && <kbd>{key}</kbd>}
        <span class="grow">{title}</span>
        {direct && <kbd>{direct}</kbd>}
      </button>
      {lastOfItsAction && <p class="help">{declared.summary}</p>}
      {key && pointed && (
        <p class="help">
          <kbd>{key}</kbd> {pointed}
        </p>
      )}
      {open && (
        <form aria-label={title} onSubmit={give}>
          <Fields
            parameters={fields}
            settings={order.settings}
            onChange={(settings) => change({ settings })}
          />
          <button type="submit" class="primary">
            {order.tag === "do" ? "Give" : "Ask"}
          </button>
        </form>
      )}
      {answer && <output>{answer}</output>}
    </div>
  );
}

/** Every action and query, each with its key and its form. */
export function Orders({ pilot, act }: Props) {
  pilot.onChange = useRedraw();
  const { orders, waiting } = pilot;
  return (
    <section class="panel plain-orders" aria-label="Actions">
      {orders.map((order) => (
        <Entry key={order} order={order} pilot={pilot} act={act} />
      ))}
      {waiting.length > 0 && (
        <p class="help waiting">
          {`${waiting.length} waiting. `}
          <kbd>Backspace</kbd> cancels.
        </p>
      )}
    </section>
  );
}
