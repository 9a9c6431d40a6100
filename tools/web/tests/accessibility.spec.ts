// What Chromium gives a screen reader, on a computer, where the panel cannot be seen.

import { expect, type Page } from "@playwright/test";
import { MENU, test } from "./game.ts";

interface Tree {
  /** The role and the name of each thing in the panel that can be used, in order. */
  controls: string[];
  /** The text of the regions whose changes are announced. */
  announced: string;
}

async function readTree(page: Page): Promise<Tree> {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  await session.detach();
  type Node = (typeof nodes)[number];
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const inside = (node: Node | undefined): Node[] =>
    node ? [node, ...(node.childIds ?? []).flatMap((id) => inside(byId.get(id)))] : [];
  const withRole = (parents: Node[], ...roles: string[]) =>
    parents.flatMap(inside).filter((node) => !node.ignored && roles.includes(node.role?.value));
  const property = (node: Node, name: string) => node.properties?.find((own) => own.name === name)?.value.value;

  const panel = nodes.filter((node) => node.name?.value === "The open window, with buttons");
  const controls = withRole(panel, "button", "textbox").filter((node) => !property(node, "disabled"));
  const live = nodes.filter((node) => property(node, "live") === "polite");
  return {
    controls: controls.map((node) => `${node.role?.value} ${node.name?.value}`),
    announced: withRole(live, "StaticText")
      .map((node) => node.name?.value)
      .join("\n"),
  };
}

test("a screen reader hears each question, and has a named control for each choice", async ({ game, page }) => {
  const offers = (question: string, ...controls: string[]) =>
    expect
      .poll(() => readTree(page))
      .toEqual({ announced: expect.stringContaining(question), controls: expect.arrayContaining(controls) });
  // A screen reader clicks an element, and not a place.
  const choose = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");

  await offers(MENU, "button (1) Turbo Monopoly", "button (3) Elite Speak", "button F1 Help");
  await game.add("games.cfg", "SEED=2\nANIMATION=OFF\nSOUND=OFF\n");
  await choose("(1) Turbo Monopoly");
  await offers("Press Enter to play", "button (N)ew game", "button (P)lay against the computer", "button Esc Quit");
  await choose("(P)lay against the computer");
  await offers("first name?", "textbox What is your first name?", "button Enter Accept");
  await game.press("Ann\n1e", "press Enter to roll");
  await offers("Ann, press Enter to roll", "button (R)oll", "button F6 Trade", "button F2 Save");
  await choose("F6 Trade");
  await offers("Pick what each side gives", "button · $0 of $1,500", "button Enter Offer it");

  await game.reload();
  await game.press("2", "Class mode");
  await game.press("ae", "_ _");
  await choose("Q");
  await expect.poll(async () => (await readTree(page)).controls).not.toContain("button Q");
  await offers("", "button A", "button Z");

  await game.reload();
  await game.press("3", "Password");
  await game.press("mysticalninja\n", "Your text");
  await offers("Type some text", "textbox Your text", "button N00b", "button Decode");
});
