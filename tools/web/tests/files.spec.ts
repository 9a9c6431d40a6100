import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { fixture, test } from "./game.ts";
import { sharedFile } from "./host.ts";

test("a name stays text, and files that cannot be used are refused with the reason", async ({ game, page }) => {
  const markup = '<img src=x onerror="document.title=1">';
  await game.drop(`${markup}\u202e.lst`, "cat\n");
  await game.reports(`“${markup}_.lst” is added`);
  await expect(page.locator("img")).toHaveCount(0);

  const cases: [name: string, contents: string | Buffer, report: string | RegExp][] = [
    ["単語.csv", "cat", "“単語.csv” is added"],
    ["../con.txt", "dog", "as _._con.txt"],
    ["huge.lst", Buffer.alloc(4_200_000, "a"), /too large. It is 4,102 KB, and there is room for 4,095 KB/],
    ["kernel.sys", "cat", "it is not a save, a board or a word list"],
    ["words.xlsx", "PK", "Save a list as plain text"],
    ["monoply.gam", "cat", "it is not a Game Night save"],
    ["empty.lst", "", "it is empty"],
    ["noise.img", Buffer.alloc(4096, "a"), "it is not a DOS disk"],
  ];
  for (const [name, contents, report] of cases) {
    await game.drop(name, contents);
    await game.reports(report);
  }
  expect(await game.storedNames()).toEqual([`${markup}_.lst`, "_._con.txt", "単語.csv"]);
});

test("a damaged save never replaces a good one", async ({ game }) => {
  const good = await fixture("hangman-1.SAV");
  await game.add("Ann's game.sav", good);
  const other = await fixture("hangman-2.SAV");
  const halfDamaged = Buffer.from(other).fill(0xff, 100, 110);
  const damaged = Buffer.from(halfDamaged).fill(0xff, other.length / 2 + 100, other.length / 2 + 110);
  await game.drop("half.sav", halfDamaged);
  await game.reports("“half.sav” was not added: part of it is damaged");
  await game.drop("both.sav", damaged);
  await game.reports("“both.sav” was not added: the file is damaged");
  await game.drop("short.sav", other.subarray(0, 1000));
  await game.reports("“short.sav” was not added: the file is cut short");
  await game.button("Close").click();
  expect(await game.download("Download HANGMAN2.SAV")).toEqual(good);
});

test("lists keep their long names and their bytes, and Elite's texts their accents", async ({ game }) => {
  const lists = { "Spelling week one.csv": "\ufeffcafé,hot\r\n", "Spelling week two.csv": "zebra,stripes\n" };
  for (const [name, contents] of Object.entries(lists)) {
    await game.add(name, contents);
  }
  for (const [name, contents] of Object.entries(lists)) {
    expect((await game.download(`Download ${name}`)).toString()).toBe(contents);
  }
  await game.add("単語.lst", "cat\n");
  await game.add("동물 🐈.lst", "dog\n");
  await game.press("2", "Class mode");
  await game.press("lc", /Spelling week one.*Spelling week two/i);
  // As in the terminal.
  await game.shows(/DanYu/i);
  await game.shows(/dongmul cat/i);

  await game.reload();
  await game.press("3", "Password");
  await game.press("mysticalninja\n", "Your text");
  await game.page.locator(".picture").dispatchEvent("keydown", { key: "é", bubbles: true });
  await game.press("{F2}", "Save");
  await game.press("My long name\n", "Saved");
  expect((await game.download("Download My long name.txt")).toString()).toContain("é");
});

test("nothing is replaced or deleted without asking, and the floppy goes out and in", async ({ game }) => {
  await game.add("Ann's game.sav", await fixture("hangman-1.SAV"));
  await game.add("long.lst", "aardvark\n".repeat(150_000));
  await game.add("week1.lst", "cat\n");
  await game.drop("week1 (1).lst", "cat\n");
  await game.reports("is here already");
  for (const [contents, answer, report] of [
    ["dog\n", "Cancel", "you kept the old week1.lst"],
    ["eel\n", "Keep both", "as WEEK1 (2).lst"],
    ["fox\n", "Replace", "as week1.lst"],
  ] as const) {
    await game.drop("WEEK1.lst", contents);
    await game.button(answer).click();
    await game.reports(report);
  }
  await game.button("Close").click();

  const image = await game.download("Download the floppy");
  await game.reports("long.lst does not fit on the floppy");
  // tests/emulators/web.rs checks it, and boots it.
  const path = sharedFile("downloaded.img");
  await writeFile(path, image);
  const read = (name: string) => execFileSync("mtype", ["-i", path, `::${name}`]);
  expect(read("WEE*.LST").toString()).toMatch(/^(fox\neel|eel\nfox)\n$/);
  expect(read("HANGMAN2.SAV")).toEqual(await fixture("hangman-1.SAV"));

  await game.button("My files").click();
  await game.button("Delete week1.lst").click();
  await game.page.keyboard.press("Enter");
  await game.button("Delete HANGMAN2.SAV").click();
  await game.button("Delete").click();
  await game.reports("HANGMAN2.SAV is deleted");
  expect(await game.storedNames()).toEqual(["WEEK1 (2).lst", "long.lst", "week1.lst"]);

  await game.page.locator("#file-picker").setInputFiles(path);
  await game.reports("“HANGMAN2.SAV” is added");
  expect(await game.storedNames()).toEqual(["HANGMAN2.SAV", "WEEK1 (2).lst", "long.lst", "week1.lst"]);
});
