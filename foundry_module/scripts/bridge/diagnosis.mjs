/** @import { HealthField } from "../../types" */
import { isPlayerCharacter } from "../sheet/actors.mjs";
import { healthField, readHealth } from "../sheet/fields.mjs";
import { t } from "../text.mjs";
import { handshake, versionAdvice } from "./handshake.mjs";
import { link } from "./link.mjs";

/** @typedef {{ok: boolean, text: string}} Finding */

/**
 * Try an address and a key on a socket of their own, which leaves the live one alone.
 * @param {string} url
 * @param {string} key
 * @returns {Promise<Finding>}
 */
export function testConnection(url, key) {
  if (!key) return Promise.resolve({ ok: false, text: t("Problem.NoKey") });
  return new Promise((resolve) => {
    /** @param {string} problem */
    const finish = (problem) => {
      resolve({ ok: !problem, text: problem || t("Setup.Reached") });
      socket?.close();
    };
    const socket = handshake(url, key, {
      // `waiting` is as good as `welcome`: the bridge sends neither for a wrong key.
      heard: ({ version = link.version }) => finish(versionAdvice(version)),
      failed: ({ problem }) => finish(problem),
    });
  });
}

/** The world's actors, player characters first. */
export function sampleActors() {
  return game.actors.contents.toSorted(
    (one, other) => Number(isPlayerCharacter(other)) - Number(isPlayerCharacter(one)),
  );
}

/**
 * @param {Partial<HealthField>} chosen
 * @returns {Finding}
 */
export function testHealth(chosen) {
  const actors = sampleActors();
  if (!actors.length) return { ok: false, text: t("Problem.NoActors") };
  const actor = actors.find((candidate) => healthField(candidate, chosen));
  const field = actor && healthField(actor, chosen);
  if (!field) return { ok: false, text: t("Problem.NoHealth") };
  const health = readHealth(actor, field);
  if (!health) return { ok: false, text: t("Problem.NoMaximum") };
  return { ok: true, text: t("Setup.HealthFound", { path: field.path, name: actor.name, value: health.value }) };
}
