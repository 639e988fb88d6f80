// The switch between our engine and the user's own, in a review and on the analysis board.

import { act } from "../server.js";
import { row, toggle } from "./controls.js";

/**
 * @param {View} view
 * @param {Offer} offer
 * @param {Purpose} purpose
 */
export function guestSwitch(view, { guest, consults_guest, edition }, purpose) {
  const flip = () => act({ consult: { guest: !consults_guest, purpose } });
  const isOffered = guest !== null && view.edition === edition;
  return isOffered && row(toggle(`Let ${guest} think`, consults_guest, flip));
}
