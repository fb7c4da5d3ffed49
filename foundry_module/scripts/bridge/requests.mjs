/** @import { Hit, Outgoing, PendingEvent } from "../../types" */
import { orderFor } from "../events/pending.mjs";
import { setting } from "../settings.mjs";
import { snapshot } from "../sheet/snapshot.mjs";

/**
 * @param {Actor} actor
 * @param {PendingEvent & Hit} hit
 * @param {boolean} asTyped False leaves out the typed dice and the picked row.
 * @returns {Outgoing}
 */
function damageRequest(actor, hit, asTyped) {
  const order = orderFor(hit) ?? {};
  const physical = setting("physicalDice");
  const state = snapshot(actor);
  return {
    type: "damage",
    id: hit.id,
    amount: hit.amount,
    actor: { ...state, health: hit.health, health_max: hit.health_max, turn: hit.turn },
    source: hit.source,
    ...(asTyped && { dice: order.dice ?? (physical ? hit.dice : undefined), row: order.row }),
    steps: order.steps,
    review: order.review || setting("review"),
    ask_dice: physical && state.player,
    timeout: setting("promptSeconds") || undefined,
    odds: true,
  };
}

/**
 * The message for an event, with the sheet as it stands now. Undefined for an undo that no GM asked for.
 * @param {Actor} actor
 * @param {PendingEvent} event
 * @param {boolean} asTyped
 * @returns {Outgoing | undefined}
 */
export function requestFor(actor, event, asTyped) {
  const { id } = event;
  if (event.type === "damage") return damageRequest(actor, event, asTyped);
  if (event.type === "upkeep") return { type: "upkeep", id, actor: snapshot(actor), action: event.action };
  const target = orderFor(event)?.target;
  return target ? { type: "undo", id, target, actor: snapshot(actor) } : undefined;
}
