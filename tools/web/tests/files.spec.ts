import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { fixture, test } from "./game.ts";

test("a hostile name stays text, and files that cannot be used are refused with the reason", async ({ game, page }) => {
  const markup = '<img src=x onerror="document.title=1">';
  await game.drop(`${markup}\u202e.lst`, "cat\n");
  await game.reports(`“${markup}?.lst” is now on the disk as IMGSRCX1.LST`);
  await expect(page.locator("img")).toHaveCount(0);

  const cases: [name: string, contents: string | Buffer, report: string | RegExp][] = [
    ["../../con.txt", "cat", "as CON_.TXT"],
    ["単語.csv", "cat", "as FILE.CSV"],
    ["readme.txt", "cat", "as README2.TXT"],
    ["huge.lst", Buffer.alloc(1_500_000, "a"), /too large. It is 1,465 KB, and the disk has room for \d+ KB/],
    ["big.lst", Buffer.alloc(1_400_000, "a"), "too large. It is 1,368 KB"],
    ["kernel.sys", "cat", "it is not a save, a board or a word list"],
    ["words.xlsx", "PK", "Save a list as plain text"],
    ["monoply.gam", "cat", "it is not a Game Night save"],
    ["empty.lst", "", "it is empty"],
    ["noise.img", Buffer.alloc(4096, "a"), "it is not a DOS disk"],
  ];
  for (const [name, contents, report] of cases) {
    await game.drop(name, contents);
    await game.reports(name);
    await game.reports(report);
  }
  expect(await game.storedNames()).toEqual(["CON_.TXT", "FILE.CSV", "IMGSRCX1.LST", "README2.TXT"]);
});

test("nothing is replaced or deleted without asking, and the whole disk goes out and in", async ({ game }, info) => {
  await game.add("Ann's game.sav", await fixture("hangman-1.SAV"));
  await game.add("week1.lst", "cat\n");
  await game.drop("week1 (2).lst", "cat\n");
  await game.reports("is on the disk already");
  for (const [contents, answer, report] of [
    ["dog\n", "Cancel", "you kept the old WEEK1.LST"],
    ["eel\n", "Keep both", "as WEEK1-2.LST"],
    ["fox\n", "Replace", "as WEEK1.LST"],
  ] as const) {
    await game.drop("week1.lst", contents);
    await game.button(answer).click();
    await game.reports(report);
  }
  await game.button("Close").click();

  const image = await game.download("Download the whole disk");
  const path = info.outputPath("disk.img");
  await writeFile(path, image);
  execFileSync("fsck.fat", ["-n", path], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });
  const read = (name: string) => execFileSync("mtype", ["-i", path, `::${name}`]);
  expect([read("WEEK1.LST").toString(), read("WEEK1-2.LST").toString()]).toEqual(["fox\n", "eel\n"]);
  expect(read("HANGMAN2.SAV")).toEqual(await fixture("hangman-1.SAV"));

  await game.button("My files").click();
  await game.button("Delete WEEK1.LST").click();
  await game.page.keyboard.press("Enter");
  await game.button("Delete HANGMAN2.SAV").click();
  await game.button("Delete").click();
  await game.reports("HANGMAN2.SAV is deleted");
  expect(await game.storedNames()).toEqual(["WEEK1-2.LST", "WEEK1.LST"]);

  await game.page.locator("#file-picker").setInputFiles(path);
  await game.reports("is now on the disk as HANGMAN2.SAV");
  expect(await game.storedNames()).toEqual(["HANGMAN2.SAV", "WEEK1-2.LST", "WEEK1.LST"]);
});
