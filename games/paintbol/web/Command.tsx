// A person's place in the chain of command: the orders that they hear and, as captain, give.
import {
  type Cockpit,
  type Control,
  distance,
  INK,
  least,
  range,
  type Seat,
  titled,
  type View,
} from "holmgang";
import type { ComponentChildren } from "preact";
import { messagesHeard } from "./knowledge";
import { GOLD } from "./looks";
import { siteName, tagPoint } from "./objectives";
import { listed, sitesOf, wordsOf } from "./orders";
import {
  type Action,
  MOST_MESSAGE_ITEMS,
  modeOf,
  type Observation,
  ORDER_LIFETIME,
  type Order,
  type PaintBol,
  roundStart,
  type Site,
  sitesIn,
  type Team,
  teamOf,
} from "./shapes";
import "./modes.css";

const POINT_WITHIN_PIXELS = 80;
const MOST_OVERHEARD = 6;

/** What a tick's actions gain. A deed takes the place of an attack. */
interface Wishes {
  words?: Action;
  deed?: Action;
}

export class Command {
  private readonly team: Team;
  private readonly allies: Seat[];
  /** Whom the next order is for. None means all. */
  private chosen: Seat[] = [];
  private lastSent: Seat[] = [];
  /** The captain's orders that hold now. Later ones overrule earlier ones. */
  private standing: { order: Order; tick: number }[] = [];
  /** The lists of sites that the enemy's orders have named in this round. */
  private overheard: string[] = [];
  private round = -1;
  /** The end of the last turn whose messages have been heeded. */
  private heeded = -1;
  private wishes: Wishes = {};
  private claimedAt?: number;
  /** The site whose tag was at the cursor in the last frame. */
  private pointed?: Site;

  constructor(
    private readonly cockpit: Cockpit<PaintBol>,
    private readonly say: (hint: string) => void,
  ) {
    const { recording, seat } = cockpit;
    this.team = teamOf(recording, seat);
    this.allies = range(recording.header.seats.length).filter(
      (other) => other !== seat && teamOf(recording, other) === this.team,
    );
  }

  decide(): Wishes {
    const { input, recording } = this.cockpit;
    this.forget();
    this.listen();
    if (this.me.captain) {
      if (input.wasPressed("KeyZ")) this.chooseNext();
      if (input.wasPressed("KeyR")) this.atCursor((site) => this.send(site));
      if (input.wasPressed("KeyX") && this.hasTargets) this.atCursor((site) => this.deny(site));
    } else if (this.hasTargets) {
      if (input.wasPressed("KeyR")) this.ask();
      if (input.wasPressed("KeyV")) this.claim();
    }
    if (this.claimedAt !== undefined && recording.last > this.claimedAt + recording.ticksPerSecond) {
      this.say(
        this.me.captain
          ? "You are the captain."
          : "Your team has a captain, or you are the one who lost the command.",
      );
      this.claimedAt = undefined;
    }
    const { wishes } = this;
    this.wishes = {};
    return wishes;
  }

  draw(view: View<PaintBol>): void {
    const { overlay, decals, traces, actors } = view;
    const fromCursor = (site: Site) => this.cockpit.pixelsFromCursor(tagPoint(view, site));
    this.pointed = this.me.captain ? least(this.sites, fromCursor, POINT_WITHIN_PIXELS) : undefined;
    if (this.pointed) {
      const text = `R: send ${this.chosen.join(", ") || "all"} here`;
      overlay.label(tagPoint(view, this.pointed), text, { colour: GOLD, plate: INK, lift: -28 });
    }
    const me = actors.get(this.cockpit.seat);
    const post = this.me.captain ? undefined : this.postOf(this.cockpit.seat);
    if (!post || !me || me.absent) return;
    decals.ring(post.position, post.radius + 1, 0.6, GOLD, 0.9);
    const away = distance(me.position, post.position);
    if (away <= post.radius) return;
    const text = `Go to ${siteName(post)} · ${Math.round(away)} m`;
    overlay.label(tagPoint(view, post), text, { colour: INK, plate: GOLD, size: 13, lift: -28 });
    traces.push({ points: [me.position, post.position], colour: GOLD });
  }

  controls(): Control[] {
    const sending: Control[] = [
      ["Z", "As captain: choose all, a pair or one"],
      ["R", "Send them to the site at the cursor"],
    ];
    return this.hasTargets
      ? [...sending, ["X", "Deny the site at the cursor"], ["V", "Take a vacant command"]]
      : sending;
  }

  panel(): ComponentChildren {
    return (
      <section class="panel paintbol-command" aria-label="Command">
        {this.me.captain ? this.captainsPanel() : this.followersPanel()}
        {this.overheard.length > 0 && (
          <p title="Some may be decoys">{`Enemy orders overheard: ${this.overheard.join(" · ")}`}</p>
        )}
      </section>
    );
  }

  private captainsPanel() {
    const { targets = [], can_deny = false } = this.me;
    const siteButtons = (verb: string, use: (site: Site) => void, enabled = true) =>
      this.sites.map((site) => (
        <button
          type="button"
          key={site.id}
          class={verb !== "Deny" && targets.includes(site.id) ? "primary" : undefined}
          aria-label={`${verb} ${siteName(site)}`}
          disabled={!enabled}
          onClick={() => use(site)}
        >
          {site.team ? siteName(site) : site.id}
        </button>
      ));
    const toggle = (seat: Seat) => {
      this.chosen = this.allies.filter((ally) => this.chosen.includes(ally) !== (ally === seat));
    };
    const orders = this.allies.flatMap((seat) => {
      const post = this.postOf(seat);
      return post ? [this.order(post, seat)] : [];
    });
    return (
      <>
        <b>{this.hasTargets ? `★ Your targets: ${listed(targets)}` : "★ You are the captain"}</b>
        <fieldset aria-label="Whom to send">
          <small>
            <kbd>Z</kbd> Send
          </small>
          <div>
            <button
              type="button"
              aria-pressed={this.chosen.length === 0}
              onClick={() => this.chosen.splice(0)}
            >
              All
            </button>
            {this.allies.map((seat) => (
              <button
                type="button"
                key={seat}
                aria-label={`Seat ${seat}`}
                aria-pressed={this.chosen.includes(seat)}
                onClick={() => toggle(seat)}
              >
                {seat}
              </button>
            ))}
          </div>
        </fieldset>
        <fieldset aria-label="Where to send them">
          <small>
            <kbd>R</kbd> to
          </small>
          <div>{siteButtons("Send to", (site) => this.send(site))}</div>
        </fieldset>
        {this.hasTargets && (
          <fieldset aria-label="The site to deny">
            <small>
              <kbd>X</kbd> Deny
            </small>
            <div>{siteButtons("Deny", (site) => this.deny(site), can_deny)}</div>
          </fieldset>
        )}
        <p>{orders.length > 0 ? `Sent: ${this.worded(orders)}` : "No orders given."}</p>
      </>
    );
  }

  private followersPanel() {
    const post = this.postOf(this.cockpit.seat);
    const orders = this.standing.map(({ order }) => order);
    const free = orders.length > 0 ? "No order names you" : "No orders from a captain";
    const playing = this.me.status === "playing";
    return (
      <>
        <b>{post ? `Captain: go to ${siteName(post)}` : free}</b>
        {orders.length > 0 && <p>{titled(this.worded(orders))}</p>}
        {this.hasTargets && (
          <div>
            <button type="button" disabled={!playing} onClick={() => this.ask()}>
              <kbd>R</kbd> Ask
            </button>
            <button type="button" disabled={!playing} onClick={() => this.claim()}>
              <kbd>V</kbd> Take command
            </button>
          </div>
        )}
      </>
    );
  }

  private get me() {
    const { recording } = this.cockpit;
    return (recording.at(recording.last).observation as Observation).me;
  }

  private get sites(): Site[] {
    return sitesIn(this.cockpit.recording);
  }

  private get hasTargets(): boolean {
    return modeOf(this.cockpit.recording) === "orders";
  }

  private worded(orders: Order[]): string {
    return wordsOf(orders, (id) => siteName(this.sites[id])).join("; ");
  }

  private postOf(seat: Seat): Site | undefined {
    const found = this.standing.findLast(({ order }) => (order.seat ?? seat) === seat);
    return found && this.sites[found.order.site];
  }

  private forget(): void {
    const { recording } = this.cockpit;
    const round = roundStart(recording, recording.last);
    if (!this.hasTargets) {
      const oldest = recording.last - ORDER_LIFETIME * recording.ticksPerSecond;
      this.standing = this.standing.filter(({ tick }) => tick > oldest);
    } else if (round !== this.round) {
      if (this.me.captain)
        this.say(`Only you know that ${listed(this.me.targets ?? [])} score. Send two players to each.`);
      this.round = round;
      this.standing = [];
      this.lastSent = [];
      this.overheard = [];
    }
  }

  /** Heeds each turn's messages once, when they are complete. */
  private listen(): void {
    const { recording, seat } = this.cockpit;
    const end = recording.last - (recording.last % recording.header.layout.ticks_per_turn);
    const news = messagesHeard(recording, seat, end, 5).filter(
      ({ tick }) => tick > Math.max(this.heeded, this.round),
    );
    this.heeded = end;
    for (const { items, speaker = null, from_captain } of news.reverse()) {
      const orders = items.filter((item) => item.type === "order");
      const ours = orders.filter(({ team }) => team === this.team);
      const theirs = sitesOf(orders.filter(({ team }) => team !== this.team)).join("+");
      if (from_captain && ours.some((order) => order.seat !== speaker)) this.obey(ours);
      if (this.hasTargets && theirs && !this.overheard.includes(theirs))
        this.overheard = [...this.overheard, theirs].slice(-MOST_OVERHEARD);
      // An ally who has missed the orders calls with no words.
      const isCall = items.length === 0 && speaker !== null;
      if (isCall && this.hasTargets && this.me.captain && this.standing.length > 0) this.announce();
    }
  }

  private obey(orders: Order[]): void {
    const before = this.postOf(this.cockpit.seat);
    if (this.hasTargets && orders.filter(({ seat }) => seat !== null).length > 1) this.standing = [];
    this.note(orders);
    const post = this.postOf(this.cockpit.seat);
    if (post && post !== before) this.say(`Your captain orders you to ${siteName(post)}.`);
  }

  private note(orders: Order[]): void {
    for (const order of orders) {
      const kept = this.standing.filter(
        (earlier) => order.seat !== null && earlier.order.seat !== order.seat,
      );
      this.standing = [...kept, { order, tick: this.cockpit.recording.last }];
    }
  }

  private order({ id }: Site, seat: Seat | null): Order {
    return { type: "order", team: this.team, site: id, seat };
  }

  private speak(orders: Order[]): void {
    const { talk_range } = this.cockpit.recording.header.rules;
    this.wishes.words = {
      do: "communicate",
      range: talk_range,
      information: orders.slice(-MOST_MESSAGE_ITEMS),
    };
  }

  /** In the mode orders, bots take a message that names several seats for the whole plan. So all of it is said. */
  private announce(): void {
    this.speak(this.standing.map(({ order }) => order));
  }

  private send(site: Site): void {
    const { header, last } = this.cockpit.recording;
    if (!header.rules.talk || header.seats[this.cockpit.seat].options.mute) {
      this.say("You cannot talk in this match.");
      return;
    }
    this.note((this.chosen.length > 0 ? this.chosen : [null]).map((seat) => this.order(site, seat)));
    if (this.hasTargets) this.announce();
    else this.speak(this.standing.filter(({ tick }) => tick === last).map(({ order }) => order));
    this.say(
      `You sent ${this.chosen.join(", ") || "all"} to ${siteName(site)}. Enemies within ${header.rules.talk_range} m may hear it.`,
    );
    this.lastSent = this.chosen;
    this.chosen = [];
  }

  private deny({ id }: Site): void {
    this.wishes.deed = { do: "deny", site: id };
  }

  private ask(): void {
    this.speak([]);
    this.say("You asked the captain for orders.");
  }

  private claim(): void {
    this.wishes.deed = { do: "take_command" };
    this.claimedAt = this.cockpit.recording.last;
  }

  /** Steps from all through the pairs, and then the single seats. After an order it goes on from that group. */
  private chooseNext(): void {
    const pairs = range(Math.floor(this.allies.length / 2)).map((pair) =>
      this.allies.slice(2 * pair, 2 * pair + 2),
    );
    const groups = [[], ...pairs, ...this.allies.map((seat) => [seat])];
    const from = this.chosen.length > 0 ? this.chosen : this.lastSent;
    const present = groups.findIndex((group) => group.join() === from.join());
    this.lastSent = [];
    this.chosen = groups[(present + 1) % groups.length];
  }

  private atCursor(use: (site: Site) => void): void {
    if (this.pointed) use(this.pointed);
    else this.say("Point at a site's tag first, or use the buttons.");
  }
}
