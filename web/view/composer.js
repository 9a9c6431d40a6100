// Dead keys, such as ´ and then a. Many browsers put the two together only in a text box, so this is a hidden one.

/** @import { Send } from "./messages.js" */
import { create } from "./dom.js";
import { setLabel } from "./texts.js";

/** @param {Send} send */
export function createComposer(send) {
  const box = create("input", "composer for-screen-readers");
  box.tabIndex = -1;
  box.autocomplete = "off";
  box.inputMode = "none";
  setLabel(box, "view.picture");
  const sendText = () => {
    for (const key of box.value.normalize()) {
      send({ key });
    }
    box.value = "";
  };
  box.addEventListener("compositionend", sendText);
  box.addEventListener("input", (event) => event.isComposing || sendText());
  return box;
}
